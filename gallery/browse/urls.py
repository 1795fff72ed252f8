from django.urls import path

from gallery.browse import item, views
from gallery.models import Category, Creator, Subject

urlpatterns = [
    path("", views.home, name="home"),
    path("items/<slug:slug>", item.item, name="item"),
    path("browse/captions", views.captions, name="captions"),
    path("browse/timeline", views.timeline, name="timeline"),
    path("browse/categories", views.terms, {"kind": "category"}, name="categories"),
    path("browse/categories/<slug:slug>", views.term, {"model": Category}, name="category"),
    path("browse/subjects", views.terms, {"kind": "subject"}, name="subjects"),
    path("browse/subjects/<slug:slug>", views.term, {"model": Subject}, name="subject"),
    path("browse/creators", views.terms, {"kind": "creator"}, name="creators"),
    path("browse/creators/<slug:slug>", views.term, {"model": Creator}, name="creator"),
    path("healthz", views.healthz, name="healthz"),
]
