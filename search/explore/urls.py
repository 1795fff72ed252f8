from django.urls import path

from search.explore import views

urlpatterns = [
    path("explore", views.explore, name="explore"),
    path("explore/tiles", views.tiles, name="explore-tiles"),
    path("explore/names", views.names, name="explore-names"),
    path("explore/tally", views.tally, name="explore-tally"),
    path("explore/sheets/<int:size>.jpg", views.sheet, name="explore-sheet"),
]
