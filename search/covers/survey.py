"""The public works that covers and groups are made from, as they are at one moment."""

import hashlib

import numpy as np

from gallery.audience import Audience
from gallery.browse.covers import TERMS
from gallery.collection import Places, collection_for
from gallery.facets import Facet, facet_of
from search.describing.methods import MEANING, TEXTURE
from search.indexes.space import space_of
from search.vision.arrays import Floats, Indices

GOLDEN = 2_654_435_761
"""Knuth's multiplier: 2^32 over the golden ratio."""


class Survey:
    def __init__(self) -> None:
        self.collection = collection = collection_for(Audience.VISITOR)
        self.facets = {kind: facet_of(collection, kind) for kind in TERMS}
        self._members = {kind: _by_value(facet) for kind, facet in self.facets.items()}
        meaning, texture = space_of(collection, MEANING), space_of(collection, TEXTURE)
        # Texture needs no model.
        self.method, self._space = (
            (MEANING, meaning) if 2 * len(meaning) >= len(texture) else (TEXTURE, texture)
        )
        places, firsts = np.unique(collection.picture_places, return_index=True)
        picture_ids = collection.picture_ids[firsts]
        self._pictures = np.zeros(len(collection), np.int64)
        self._pictures[places] = picture_ids * np.isin(picture_ids, self._space.picture_ids)

    def members(self, kind: str, code: int) -> Places:
        """The works of one value of a facet."""
        return self._members[kind][code]

    def described(self, places: Places) -> Places:
        return places[self._pictures[places] > 0]

    def showable(self, places: Places) -> Places:
        return self.described(places[self.collection.showable[places]])

    def sample(self, places: Places, most: int) -> Places:
        """Spread over all of them, and hardly another when a few come or go."""
        if len(places) <= most:
            return places
        draws = self.item_ids(places) * GOLDEN % 2**32
        return np.sort(places[np.argpartition(draws, most)[:most]])

    def item_ids(self, places: Places) -> Indices:
        return self.collection.item_ids[places]

    def vectors(self, places: Places) -> Floats:
        """Of described works."""
        return self._space.centred(self._pictures[places])

    def digest(self, places: Places, *facts: object) -> str:
        """Differs for other pictures, another method or other facts."""
        words = repr((self.method.name, self.method.version, facts)).encode()
        return hashlib.sha256(words + np.sort(self._pictures[places]).tobytes()).hexdigest()[:16]


def _by_value(facet: Facet) -> list[Places]:
    places = facet.places[np.argsort(facet.codes, kind="stable")].astype(np.int64)
    return np.split(places, np.cumsum(facet.counts())[:-1])
