"""A selection's pages: the visitor's own, one that was shared, and two works side by side."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.cards import Card, cards_for
from gallery.models import Item
from gallery.selection.keeping import MOST_WORKS, collected, in_view, read, written

MOST_EXAMPLES = 20


@require_safe
@never_cache
def own(request: HttpRequest) -> HttpResponse:
    works = collected(request)
    removed = [work for work in read(request, request.GET.get("removed", "")) if work not in works]
    context = {"section": "selection", "is_own": True, "is_full": "full" in request.GET, "removed": removed}
    return render(request, "selection/own.html", _shown(request, works) | context)


@require_safe
def shared(request: HttpRequest) -> HttpResponse:
    works = read(request, request.GET.get("works", ""))
    is_adopted = set(works) <= set(collected(request))
    return render(request, "selection/shared.html", _shown(request, works) | {"is_adopted": is_adopted})


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    """The two works that `pair` names. The selection makes up for any that are missing."""
    audience, works = Audience.of(request), in_view(request)
    asked = read(request, " ".join(request.GET.getlist("pair")))
    choices = [card for card in cards_for(audience, list(dict.fromkeys(asked + works))) if card.picture]
    pair = [card.item_id for card in choices[:2]]
    items = Item.objects.select_related("first_picture").prefetch_related("attributions__creator")
    found = items.in_bulk(pair)
    context = {
        "pair": [found[item_id] for item_id in pair],
        "choices": choices,
        "is_cut": len(asked) > len(pair),
        "shared": written(works) if "works" in request.GET else "",
    }
    return render(request, "selection/compare.html", context)


def _shown(request: HttpRequest, works: list[int]) -> dict[str, object]:
    cards = cards_for(Audience.of(request), works)
    pictured = [card for card in cards if card.picture]
    neighbours = [None, *cards, None]
    return {
        "entries": list(zip(neighbours, cards, neighbours[2:], strict=False)),
        "works": written(works),
        "most": MOST_WORKS,
        "can_compare": len(pictured) > 1,
        "share_url": request.build_absolute_uri(reverse("shared-selection", query={"works": written(works)})),
        "similar_url": pictured and reverse("search", query={"like": _examples(pictured)}),
    }


def _examples(cards: list[Card]) -> list[str]:
    """All of a short selection, and an even spread of a long one."""
    count = min(len(cards), MOST_EXAMPLES)
    return [cards[number * len(cards) // count].example_name for number in range(count)]
