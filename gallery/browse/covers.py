"""The pictures that stand for categories, subjects and creators."""

from collections.abc import Sequence

import numpy as np

from gallery.cards import Card, Preview, cards_for
from gallery.changes import until_changed
from gallery.collection import Collection
from gallery.facets import Facet, facet_of
from gallery.models import Category, Cover, Creator, Subject

TERMS: dict[str, type[Category | Subject | Creator]] = {
    "category": Category,
    "subject": Subject,
    "creator": Creator,
}
MOSAIC = 3
GROUPED_FROM = 120
"""A term with so many works offers them in groups."""


def covers_of(collection: Collection, kind: str, codes: Sequence[int]) -> list[list[Preview]]:
    """For each of these values of a facet: the curator's choice, or the machine's, or else its first work."""
    facet = facet_of(collection, kind)
    terms = {facet.values[code].term_id: code for code in codes}
    chosen = {}
    for term_id, item_ids in Cover.objects.filter(kind=kind, term_id__in=terms).values_list(
        "term_id", "item_ids"
    ):
        places = showable_places(collection, item_ids)
        chosen[terms[term_id]] = [place for place in places if _is_filed(facet, place, terms[term_id])]
    for term_id, item_id in (
        TERMS[kind].objects.filter(pk__in=terms).exclude(cover=None).values_list("pk", "cover")
    ):
        if places := showable_places(collection, [item_id]):
            chosen[terms[term_id]] = places
    if bare := tuple(code for code in codes if not chosen.get(code)):
        chosen |= _first_works(collection, kind, bare)
    mosaics = mosaics_of(collection, [chosen.get(code, []) for code in codes])
    return [[card.picture for card in cards if card.picture] for cards in mosaics]


def showable_places(collection: Collection, item_ids: list[int]) -> list[int]:
    places = collection.places_of(item_ids).tolist()
    return [place for place in places if place >= 0 and collection.showable[place]]


def mosaics_of(collection: Collection, choices: list[list[int]]) -> list[list[Card]]:
    """For each list of places, the cards of a whole mosaic, or of the first alone if there are too few."""
    item_ids = [
        collection.item_ids[places[: MOSAIC if len(places) >= MOSAIC else 1]].tolist() for places in choices
    ]
    cards = cards_for(collection.audience, [item_id for some in item_ids for item_id in some])
    by_id = {card.item_id: card for card in cards}
    return [[by_id[item_id] for item_id in some if item_id in by_id] for some in item_ids]


def _is_filed(facet: Facet, place: int, code: int) -> bool:
    start, end = facet.places.searchsorted(np.array([place, place + 1], facet.places.dtype))
    return code in facet.codes[start:end]


@until_changed(entries=64)
def _first_works(collection: Collection, kind: str, codes: tuple[int, ...]) -> dict[int, list[int]]:
    facet = facet_of(collection, kind)
    is_wanted = np.zeros(len(facet.values), bool)
    is_wanted[list(codes)] = True
    rows = np.flatnonzero(is_wanted.take(facet.codes) & collection.showable.take(facet.places))
    firsts = np.full(len(facet.values), len(collection), facet.places.dtype)
    np.minimum.at(firsts, facet.codes.take(rows), facet.places.take(rows))
    return {code: [int(firsts[code])] for code in codes if firsts[code] < len(collection)}
