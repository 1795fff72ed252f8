from django.urls import include, path

from search import api

urlpatterns = [
    path("", include("search.pages.urls")),
    path("", include("search.analysis.urls")),
    path("", include("search.labels.urls")),
    path("", include("search.composer.urls")),
    path("", include("search.explore.urls")),
    path("", include("search.covers.urls")),
    path("", include("search.overview.urls")),
    path("api/search", api.search, name="api-search"),
    path("api/items/<str:slug>", api.item, name="api-item"),
]
