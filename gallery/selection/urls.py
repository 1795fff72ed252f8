from django.urls import path

from gallery.selection import changing, export, views

urlpatterns = [
    path("selection", views.own, name="selection"),
    path("selection/shared", views.shared, name="shared-selection"),
    path("selection/compare", views.compare, name="compare"),
    path("selection/works.csv", export.as_csv, name="selection-csv"),
    path("selection/collect", changing.collect, name="collect"),
    path("selection/arrange", changing.arrange, name="arrange-selection"),
]
