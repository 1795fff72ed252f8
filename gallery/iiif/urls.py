from django.urls import path

from gallery.iiif import image_views, presentation_views

urlpatterns = [
    path("collection", presentation_views.collection, name="iiif-collection"),
    path("collection/<slug:slug>", presentation_views.collection, name="iiif-category"),
    path("items/<slug:slug>/manifest", presentation_views.manifest, name="iiif-manifest"),
    path("image/<str:identifier>", image_views.service, name="iiif-service"),
    path("image/<str:identifier>/info.json", image_views.information, name="iiif-information"),
    path(
        "image/<str:identifier>/<str:region>/<str:size>/<str:rotation>/<str:file_name>",
        image_views.image,
        name="iiif-image",
    ),
]
