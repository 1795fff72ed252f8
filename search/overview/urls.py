from django.contrib import admin
from django.urls import path
from django.views.decorators.http import require_safe

from search.overview import views

urlpatterns = [
    path(
        f"admin/overview/{view.__name__}/",
        admin.site.admin_view(require_safe(view)),
        name=f"overview-{view.__name__}",
    )
    for view in (views.work, views.failures, views.gaps, views.review)
]
