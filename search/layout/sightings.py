"""Which pictures show what some words name, by SigLIP, and where in them, by their stored patches."""

from functools import cached_property

import numpy as np

from gallery.changes import until_changed
from gallery.collection import Collection
from gallery.sequences import thinned
from search.describing.methods import COMMONNESS, MEANING, PATCHES
from search.indexes.files import descriptions_of
from search.indexes.space import Space, space_of
from search.inference import model_turn, text_vector
from search.layout.index import numbers_of
from search.patterns.reading import views_of
from search.vision.arrays import Floats
from search.vision.depiction import depiction
from search.vision.layout.matching import leading
from search.vision.layout.whereabouts import Finder

BEST_TEACHERS, OTHER_TEACHERS = 30, 90
MAPS_KEPT = 2000


class Sightings:
    """Remembered, because a sketch is asked again whenever one of its boxes moves."""

    def __init__(self, space: Space, words: str) -> None:
        collection, text = space.collection, text_vector(words)
        self.space, self.presence = space, np.zeros(len(collection.picture_ids), np.float32)
        self.is_firm = False
        """Whether any picture clearly shows it."""
        self._maps: dict[int, Floats] = {}
        if len(space):
            commonness = space_of(collection, COMMONNESS).values_of(space.picture_ids)
            scores, firm = depiction(space.scan(lambda vectors: vectors @ text), commonness)
            self.presence[numbers_of(collection, space.picture_ids)], self.is_firm = scores, bool(firm.any())

    def maps(self, picture_ids: list[int]) -> dict[int, Floats]:
        """For those of the pictures that have patches."""
        if not (finder := self._finder):
            return {}
        known = self._maps
        found = {pk: known[pk] for pk in picture_ids if pk in known}
        found |= {view.id: finder.map(view.grid) for view in views_of([*{*picture_ids} - {*found}])}
        self._maps = known | found if len(known) < MAPS_KEPT else found
        return found

    @cached_property
    def _finder(self) -> Finder | None:
        described = np.flatnonzero(self.presence)
        spread = thinned(described, OTHER_TEACHERS)
        teachers = np.union1d(leading(self.presence, described, BEST_TEACHERS), spread)
        ids = self.space.collection.picture_ids[teachers].tolist()
        presences = dict(zip(ids, self.presence[teachers], strict=True))
        if not (views := list(views_of(ids))):
            return None
        with model_turn():
            return Finder.learn([view.grid for view in views], np.array([presences[v.id] for v in views]))


def sightings_of(collection: Collection, words: str) -> Sightings:
    """Raises ModelMissing."""
    last_examined = descriptions_of(PATCHES).values_list("pk", flat=True).last()
    return _sightings(space_of(collection, MEANING), words, last_examined)


@until_changed(entries=32)
def _sightings(space: Space, words: str, last_examined: int | None) -> Sightings:
    return Sightings(space, words)
