from django.urls import include, path

urlpatterns = [
    path("", include("search.pages.urls")),
    path("", include("search.analysis.urls")),
    path("", include("search.labels.urls")),
    path("", include("search.composer.urls")),
    path("", include("search.explore.urls")),
    path("", include("search.covers.urls")),
    path("", include("search.overview.urls")),
    path("", include("search.api.urls")),
]
