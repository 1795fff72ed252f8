from django.urls import include, path

from gallery import file_views

urlpatterns = [
    path("", include("gallery.browse.urls")),
    path("pictures/<int:picture_id>/<slug:checksum>/<int:size>.jpg", file_views.rendition, name="rendition"),
    path("pictures/<int:picture_id>/<slug:checksum>/original", file_views.original, name="original"),
]
