"""The front page, and the lists that lead into the collection."""

import numpy as np
from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.browse.covers import GROUPED_FROM
from gallery.browse.directories import directory_of
from gallery.browse.links import Address
from gallery.browse.listings import cards_at, listing_of, spread, title_alphabet
from gallery.browse.timeline import timeline_of
from gallery.changes import current_stamp
from gallery.collection import Order, collection_for
from gallery.facets import facet_of
from gallery.models import Category, Creator, Picture, Subject
from gallery.resolution import longest_side
from gallery.trees import tree_of

WORKS_PER_ROW, FRONT_ROWS = 5, 3
LIST_NAMES = {"category": "categories", "subject": "subjects", "creator": "creators"}


class YearsForm(forms.Form):
    first = forms.IntegerField(required=False, min_value=-(10**9), max_value=10**9)
    last = forms.IntegerField(required=False, min_value=-(10**9), max_value=10**9)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    collection = collection_for(Audience.of(request))
    cards = cards_at(collection, spread(np.flatnonzero(collection.showable), 1 + WORKS_PER_ROW * FRONT_ROWS))
    # The lead has a landscape space to fill, and a large picture fills it best.
    lead = max(
        cards,
        key=lambda card: min(card.picture.width / 4, card.picture.height / 3) if card.picture else 0,
        default=None,
    )
    pictures = Picture.objects.select_related("item")
    picture = pictures.filter(pk=lead.picture.picture_id).first() if lead and lead.picture else None
    others = [card for card in cards if card is not lead]
    context = {
        "total": len(collection),
        "lead": lead,
        "longest_side": picture and longest_side(picture, collection.audience),
        "rows": [others[start : start + WORKS_PER_ROW] for start in range(0, len(others), WORKS_PER_ROW)],
        "counts": {kind: len(facet_of(collection, kind).values) for kind in LIST_NAMES},
        "dated": int(np.isfinite(collection.earliest).sum()),
    }
    return render(request, "browse/home.html", context)


@require_safe
def captions(request: HttpRequest) -> HttpResponse:
    collection = collection_for(Audience.of(request))
    alphabet, letter = title_alphabet(collection), request.GET.get("letter", "")
    context = {
        "section": "captions",
        "letters": alphabet.links(Address.of(request), letter),
        "listing": listing_of(request, collection, alphabet.having(letter), Order.TITLE),
    }
    return render(request, "browse/captions.html", context)


@require_safe
def terms(request: HttpRequest, kind: str) -> HttpResponse:
    directory = directory_of(request, collection_for(Audience.of(request)), kind)
    return render(request, "browse/terms.html", {"section": kind, "directory": directory})


@require_safe
def term(request: HttpRequest, slug: str, model: type[Category | Subject | Creator]) -> HttpResponse:
    kind, collection = str(model._meta.model_name), collection_for(Audience.of(request))
    found, facet = get_object_or_404(model, slug=slug), facet_of(collection, kind)
    if (code := facet.code_of_term.get(found.pk)) is None:
        raise Http404
    order = Order.OLDEST if isinstance(found, Creator) else Order.CATALOGUE
    context = {
        "section": kind,
        "term": found,
        "list_name": LIST_NAMES[kind],
        "is_large": facet.counts()[code] >= GROUPED_FROM,
        "listing": listing_of(request, collection, facet.having([code]), order),
        "search_url": Address(reverse("search"), {}).adding(kind, facet.values[code].value),
    }
    if isinstance(found, Category | Subject):
        context["ancestors"] = tree_of(type(found)).lineage(found.parent_id)
        context["directory"] = directory_of(request, collection, kind, found.pk)
    if isinstance(found, Subject):
        context["synonyms"] = list(found.labels.exclude(key=found.key))
    return render(request, "browse/term.html", context)


@require_safe
def timeline(request: HttpRequest) -> HttpResponse:
    years = YearsForm({"first": request.GET.get("from"), "last": request.GET.get("to")})
    if not years.is_valid():
        raise BadRequest
    found = timeline_of(collection_for(Audience.of(request)), **years.cleaned_data)
    context = {"section": "timeline", "timeline": found, **years.cleaned_data}
    return render(request, "browse/timeline.html", context)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Answers only if the database does."""
    current_stamp()
    return HttpResponse("ok", content_type="text/plain")
