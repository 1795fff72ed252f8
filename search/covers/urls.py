from django.urls import path

from gallery.browse.views import LIST_NAMES
from search.covers import views

urlpatterns = [
    path(f"browse/{plural}/<slug:slug>/groups", views.groups, {"kind": kind}, name=f"{kind}-groups")
    for kind, plural in LIST_NAMES.items()
]
