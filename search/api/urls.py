from django.urls import path
from django.views.generic import RedirectView

from search.api import reference
from search.api.site import api

urlpatterns = [
    path("api/", RedirectView.as_view(pattern_name="api-docs")),
    path("api/docs", reference.page, name="api-docs"),
    path("api/", api.urls),
]
