"""Choosing pictures to label, and stepping from one to the next."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.models import Picture
from search.engine import search
from search.errors import Refusal
from search.patterns.models import Pattern, Region, Source
from search.query import Query
from search.studio.pages import ids_in, labels_for, pictures_for, studio_page

AMONG = "among"
"""Lists the pictures of one page of results. A search would change its order as they get their labels."""


@dataclass(frozen=True)
class Steps:
    previous: str | None
    next: str | None
    back: str
    place: tuple[int, int] | None = None


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    """Takes the parameters of the public search."""
    title, labels = _("Label pictures"), labels_for(request)
    try:
        query = Query.from_parameters(request.GET)
        results = search(query, Audience.of(request))
    except Refusal as refusal:
        response = studio_page(request, "choose", title, problem=refusal)
        response.status_code = refusal.status
        return response
    cards = {hit.card.picture.picture_id: hit.card for hit in results.hits if hit.card.picture}
    given = _counts(labels.filter(picture__in=cards, source=Source.CURATOR), "picture")
    examples = _counts(labels.filter(source=Source.CURATOR), "pattern")
    suggested = _counts(labels.filter(source=Source.MODEL), "pattern")
    trail = request.GET.copy()
    trail[AMONG] = ".".join(map(str, cards))
    later = query.offset + query.limit
    return studio_page(
        request,
        "choose",
        title,
        query=query,
        notes=results.notes,
        pictures=[(card, given[pk]) for pk, card in cards.items()],
        trail=trail.urlencode(),
        patterns=[
            (pattern, examples[pattern.pk], suggested[pattern.pk]) for pattern in Pattern.objects.all()
        ],
        earlier=max(query.offset - query.limit, 0),
        later=later if later < results.total else None,
    )


def steps_from(picture: Picture, request: HttpRequest) -> Steps:
    """Through the search that led here, or else through the pictures in the order in which they came."""
    visible = pictures_for(request).order_by("pk").values_list("pk", flat=True)
    asked = request.GET.copy()
    asked.pop(AMONG, None)
    back = reverse("admin:choose-pictures", query=asked)
    listed = ids_in(request.GET.get(AMONG, "").split("."))
    shown = set(visible.filter(pk__in=listed))
    among = [pk for pk in listed if pk in shown]
    if picture.pk not in among:
        before, after = visible.filter(pk__lt=picture.pk).last(), visible.filter(pk__gt=picture.pk).first()
        return Steps(_studio_url(before), _studio_url(after), back)
    place = among.index(picture.pk) + 1
    before, _here, after = [None, *among, None][place - 1 : place + 2]
    return Steps(_studio_url(before, request.GET), _studio_url(after, request.GET), back, (place, len(among)))


def _studio_url(picture_id: int | None, trail: QueryDict | None = None) -> str | None:
    return reverse("admin:studio", args=[picture_id], query=trail) if picture_id else None


def _counts(labels: QuerySet[Region], owner: str) -> Counter[int]:
    return Counter(dict(labels.values_list(owner).annotate(Count("pk"))))
