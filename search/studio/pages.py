"""What the studio's pages have in common."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gallery.audience import Audience
from gallery.models import Picture
from search.patterns.models import Region, visible_regions


def studio_page(request: HttpRequest, template: str, title: object, **context: object) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return render(request, f"admin/studio/{template}.html", context)


def pictures_for(request: HttpRequest) -> QuerySet[Picture]:
    """A labeller counts as a visitor, and so gets only public pictures."""
    return Picture.objects.visible_to(Audience.of(request))


def labels_for(request: HttpRequest) -> QuerySet[Region]:
    return visible_regions(Audience.of(request), with_doubtful=True).defer("features")


def ids_in(values: list[str]) -> list[int]:
    """Those of a request's values that could be the id of a row."""
    return [int(value) for value in values if value.isdecimal() and len(value) < 19]
