from django.urls import path

from search.pages import colours, fragments, results

urlpatterns = [
    path("search", results.search, name="search"),
    path("search/examples/<slug:token>.jpg", results.example, name="example"),
    path("search/colours", colours.colours, name="colours"),
    path("search/suggestions", fragments.suggestions, name="suggestions"),
    path("search/similar", fragments.similar, name="similar"),
    path("status", fragments.status, name="status"),
]
