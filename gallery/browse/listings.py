"""Lists of items: a sorted page of them, or a few that stand for many."""

from dataclasses import dataclass

import numpy as np
from django.http import HttpRequest
from django.utils import timezone

from gallery.browse.alphabet import Alphabet
from gallery.browse.links import Address, Link, Pager, paged, sort_links
from gallery.cards import Card, cards_for
from gallery.changes import until_changed
from gallery.collection import Collection, Order, Places, Selection
from gallery.mirrors.titles import TITLES

PAGE_SIZE = 48


@dataclass(frozen=True)
class Listing:
    cards: list[Card]
    total: int
    sorts: list[Link]
    pager: Pager


def listing_of(request: HttpRequest, collection: Collection, selection: Selection, default: Order) -> Listing:
    order = next((order for order in Order if order == request.GET.get("sort")), default)
    places = collection.in_order(selection, order)
    part, pager = paged(request, len(places), PAGE_SIZE)
    return Listing(
        cards_at(collection, places[part]), len(places), sort_links(Address.of(request), order), pager
    )


def cards_at(collection: Collection, places: Places) -> list[Card]:
    return cards_for(collection.audience, collection.item_ids[places].tolist())


def spread(places: Places, count: int) -> Places:
    """One from each of so many equal stretches, so that no one series fills the choice. It changes daily."""
    chance = np.random.default_rng(timezone.localdate().toordinal())
    stretches = np.array_split(places, count)
    return np.array([chance.choice(stretch) for stretch in stretches if len(stretch)], np.int64)


@until_changed()
def title_alphabet(collection: Collection) -> Alphabet:
    table = TITLES.current()
    initials = np.zeros(len(collection) + 1, np.int32)
    initials[collection.places_of(table["pk"])] = table["entry"]
    is_used = np.bincount(initials[:-1]) > 0
    keys = [table.entries.all[number][0] for number in np.flatnonzero(is_used)]
    return Alphabet(keys, (is_used.cumsum() - 1).take(initials[:-1]))
