from django.urls import path

from search.composer import views

urlpatterns = [
    path("compose", views.compose, name="compose"),
    path("compose/looks", views.looks, name="looks"),
]
