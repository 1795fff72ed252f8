from django.urls import include, path

from gallery import file_views
from gallery.accounts.first_curator import welcome
from gallery.oai.views import oai

urlpatterns = [
    path("", include("gallery.browse.urls")),
    path("", include("gallery.identity.urls")),
    path("", include("gallery.selection.urls")),
    path("", include("gallery.openweb.urls")),
    path("oai", oai, name="oai"),
    path("iiif/", include("gallery.iiif.urls")),
    path("pictures/<int:picture_id>/<slug:checksum>/<int:size>.jpg", file_views.rendition, name="rendition"),
    path("pictures/<int:picture_id>/<slug:checksum>/original", file_views.original, name="original"),
    path("admin/welcome/<slug:token>/", welcome, name="first-curator"),
]
