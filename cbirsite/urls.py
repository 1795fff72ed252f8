from django.contrib import admin
from django.urls import include, path

admin.autodiscover()

urlpatterns = [
    path("", include("gallery.urls")),
    path("", include("search.urls")),
    path("admin/", admin.site.urls),
]
