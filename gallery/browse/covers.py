"""The pictures that stand for categories, subjects and creators."""

from collections.abc import Sequence

import numpy as np

from gallery.browse.listings import cards_at
from gallery.cards import Preview
from gallery.changes import until_changed
from gallery.collection import Collection, Places
from gallery.facets import facet_of
from gallery.models import Category, Subject

WITH_CHOSEN_COVERS: dict[str, type[Category | Subject]] = {"category": Category, "subject": Subject}


def covers_of(collection: Collection, kind: str, codes: Sequence[int]) -> list[Preview | None]:
    """For each of these values of a facet, its cover."""
    places = _cover_places(collection, kind)[list(codes)]
    pictures = {card.item_id: card.picture for card in cards_at(collection, places[places >= 0])}
    return [pictures.get(int(collection.item_ids[place])) if place >= 0 else None for place in places]


@until_changed(entries=6)
def _cover_places(collection: Collection, kind: str) -> Places:
    facet = facet_of(collection, kind)
    usable = collection.showable[facet.places]
    places, codes = facet.places[usable], facet.codes[usable]
    term_ids = np.array([value.term_id for value in facet.values], np.int64)
    # A fixed draw for each pair: terms that share their items get different covers, and keep them.
    draws = np.sin(collection.item_ids[places] * 12.9898 + term_ids[codes] * 78.233) * 43758.5453 % 1
    order = np.argsort(draws)
    covered, firsts = np.unique(codes[order], return_index=True)
    covers = np.full(len(facet.values), -1)
    covers[covered] = places[order][firsts]
    if model := WITH_CHOSEN_COVERS.get(kind):
        chosen = model.objects.filter(cover__in=collection.items.showable()).values_list("pk", "cover_id")
        for term_id, item_id in chosen:
            if term_id in facet.code_of_term:
                covers[facet.code_of_term[term_id]] = collection.places_of([item_id])[0]
    return covers
