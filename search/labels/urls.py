from django.urls import path

from search.labels import annotations, views

urlpatterns = [
    path("browse/patterns", views.patterns, name="patterns"),
    path("browse/patterns/<slug:slug>", views.pattern, name="pattern"),
    path("iiif/labels/<int:picture_id>/<slug:checksum>", annotations.annotation_page, name="iiif-labels"),
]
