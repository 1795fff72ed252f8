from django.urls import path

from search.analysis import views

urlpatterns = [
    path("items/<slug:slug>/analysis", views.analysis, name="analysis"),
    path("pictures/<int:picture_id>/<slug:checksum>/analysis/<slug:panel>.webp", views.panel, name="panel"),
    path("pictures/<int:picture_id>/<slug:checksum>/palette", views.palette, name="palette"),
]
