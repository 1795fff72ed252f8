from django.urls import path

from gallery.identity import views

urlpatterns = [
    path("about", views.about, name="about"),
    path("site/logo.png", views.logo, name="logo"),
    path("site/accent.css", views.accent, name="accent"),
]
