from django.urls import path

from search.labels import views

urlpatterns = [
    path("browse/patterns", views.patterns, name="patterns"),
    path("browse/patterns/<slug:slug>", views.pattern, name="pattern"),
]
