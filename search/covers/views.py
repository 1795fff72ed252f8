"""A large term's groups: as a strip on its page, as a page, and one of them with its works."""

from dataclasses import dataclass

import numpy as np
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from gallery.audience import Audience
from gallery.browse.covers import GROUPED_FROM, TERMS, mosaics_of, showable_places
from gallery.browse.listings import listing_of
from gallery.browse.views import LIST_NAMES
from gallery.cards import Preview
from gallery.collection import Collection, Order, Places, Selection, collection_for
from gallery.facets import facet_of
from search.covers.models import Grouping
from search.covers.naming import allowed_guesses, wording

REST = "other"
TITLE_LENGTH = 40


@dataclass(frozen=True)
class Group:
    key: str
    name: str
    places: Places
    cover: list[Preview]

    @property
    def count(self) -> int:
        return len(self.places)

    @property
    def url(self) -> str:
        return f"?group={self.key}"


@require_safe
@vary_on_headers("HX-Request")
def groups(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    collection, term = collection_for(Audience.of(request)), get_object_or_404(TERMS[kind], slug=slug)
    facet = facet_of(collection, kind)
    if (code := facet.code_of_term.get(term.pk)) is None:
        raise Http404
    grouping = Grouping.objects.filter(kind=kind, term_id=term.pk).defer("centres").first()
    is_large = facet.counts()[code] >= GROUPED_FROM
    found = _groups(collection, grouping, facet.having([code])) if grouping and is_large else []
    context = {"section": kind, "term": term, "list_name": LIST_NAMES[kind], "groups": found}
    if "HX-Request" in request.headers:
        return render(request, "covers/strip.html", context)
    # A group that is no more leads to the list of those that there are.
    if group := next((group for group in found if group.key == request.GET.get("group")), None):
        selection = collection.select(collection.item_ids[group.places])
        context |= {"group": group, "listing": listing_of(request, collection, selection, Order.CATALOGUE)}
    return render(request, "covers/groups.html", context)


def _groups(collection: Collection, grouping: Grouping, members: Selection) -> list[Group]:
    """Largest first. The last takes the works that have no picture, or that have come since."""
    is_left = np.append(members, False)
    parts = []
    for item_ids in grouping.item_ids():
        places = collection.places_of(item_ids)
        parts.append(places[is_left[places]])
        is_left[places] = False
    rest, allowed = np.flatnonzero(is_left), allowed_guesses()
    choices = [
        [place for place in showable_places(collection, stored["cover"]) if members[place]]
        or _first_work(collection, places)
        for places, stored in zip(parts, grouping.groups, strict=True)
    ]
    *covers, rest_cover = mosaics_of(collection, [*choices, _first_work(collection, rest)])
    found = []
    for number, (places, stored, cards) in enumerate(zip(parts, grouping.groups, covers, strict=True), 1):
        name = wording(collection, stored["traits"], allowed) or (
            _("Like “%s”") % Truncator(cards[0].title).chars(TITLE_LENGTH)
            if cards
            else _("Group %d") % number
        )
        found.append(Group(str(number), name, places, [card.picture for card in cards if card.picture]))
    found.sort(key=lambda group: -group.count)
    found.append(Group(REST, _("Other works"), rest, [card.picture for card in rest_cover if card.picture]))
    return [group for group in found if group.count]


def _first_work(collection: Collection, places: Places) -> list[int]:
    return [int(place) for place in places[collection.showable[places]][:1]]
