"""One method's vectors for the pictures that an audience may see. Hidden ones have no say in any score."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
from django.conf import settings

from gallery.changes import until_changed
from gallery.collection import Collection, Places, Selection
from search.describing.methods import Method
from search.indexes.columns import distances
from search.indexes.live import LiveTable
from search.indexes.neighbours import SHORTLIST
from search.indexes.rows import Rows
from search.indexes.vectors import VectorTable
from search.vision.arrays import Floats, Indices
from search.vision.likeness import centre_of

MEAN_SAMPLE = 10_000


class Space:
    """Its *members* are the visible pictures that the method has described.

    A *guess* is a rough score for each of the collection's pictures, with 0 for those that are no members.
    """

    def __init__(self, collection: Collection, table: VectorTable) -> None:
        self.collection, self.table = collection, table
        self._rows_of_pictures = table.rows_of(collection.picture_ids).astype(np.int64)
        self.undescribed = int(np.count_nonzero(self._rows_of_pictures < 0))

    def __len__(self) -> int:
        return len(self._rows_of_pictures) - self.undescribed

    @cached_property
    def picture_ids(self) -> Indices:
        return self._of_members(self.collection.picture_ids)

    @cached_property
    def places(self) -> Places:
        return self._of_members(self.collection.picture_places)

    def members_in(self, selection: Selection) -> Indices:
        return np.flatnonzero(selection.take(self.places))

    def vectors(self, members: Indices) -> Rows:
        return self.table.take(self._rows[members])

    def vector_of(self, picture_id: int) -> Rows | None:
        rows = self.table.rows_of(np.array([picture_id]))
        return self.table.take(rows)[0] if rows[0] >= 0 else None

    def values_of(self, picture_ids: Indices) -> Floats:
        """For a method that gives one number. A picture that is not described yet has NaN."""
        return self._value_of_picture.take(picture_ids, mode="clip")

    def scan(self, function: Callable[[Rows], Rows], members: Indices | None = None) -> Rows:
        """The function's result for each member, given that it gives one for each row it is handed."""
        return self.table.apply(function, self._rows if members is None else self._rows[members])

    @property
    def spread(self) -> Indices:
        """All members, or an even spread of them if they are many."""
        return np.arange(0, len(self), len(self) // MEAN_SAMPLE + 1)

    @property
    def sample(self) -> Rows:
        return self.vectors(self.spread)

    @cached_property
    def mean(self) -> Floats:
        totals = self.scan(lambda vectors: vectors.sum(axis=0, keepdims=True, dtype=np.float32), self.spread)
        return centre_of(totals, len(self.spread))

    def centred(self, picture_ids: Indices) -> Floats:
        """The pictures' vectors less the mean, at length 1. One that is not described yet has zeros."""
        rows = self.table.rows_of(picture_ids)
        vectors = self.table.take(np.maximum(rows, 0)) - self.mean
        vectors *= ((rows >= 0) / distances(vectors))[:, None]
        return np.asarray(vectors)

    def along(self, direction: Floats, picture_ids: Indices) -> Floats:
        """`centred(picture_ids) @ direction`, without holding all those vectors."""
        rows = self.table.rows_of(picture_ids)
        return self.table.apply(self._cosines_with(direction), np.maximum(rows, 0)) * (rows >= 0)

    @property
    def is_vast(self) -> bool:
        """Whether guessing is much quicker than scoring every member."""
        return self.table.components is not None and len(self) >= settings.ESTIMATE_FROM

    def guess_along(self, direction: Floats, share: float) -> Floats:
        """Roughly `along`, for this share of the usual effort."""
        rough = None
        if components := self.table.components:
            rough = components.products(direction, self.mean, share)
            rough /= components.lengths
        return self._guess(rough, self._cosines_with(direction))

    def guess_products(self, direction: Floats) -> Floats:
        rough = self.table.components.products(direction) if self.table.components else None
        return self._guess(rough, lambda vectors: vectors @ direction)

    def guess_areas(self, weights: Floats) -> Floats:
        """For histograms that hold the square roots of their shares: those, summed under the weights."""
        rough = self.table.bins.areas(weights) if self.table.bins else None
        return self._guess(rough, lambda roots: np.square(roots / np.float32(255)) @ weights)

    def candidates(self, example: Floats, allowed: Selection) -> Indices:
        """The allowed members among which an example's neighbours lie: all of them, unless Annoy can say."""
        members, forest, indexed = self.members_in(allowed), self.table.forest, len(self.table.indexed)
        # When filters or privacy leave only a part of the index, they would starve the shortlist.
        if forest is None or len(members) < settings.ANNOY_FROM or 4 * len(members) < indexed:
            return members
        is_near = np.arange(self.table.size) >= indexed
        is_near[forest.near(example, round(SHORTLIST * max(1, indexed / len(members))))] = True
        return members[is_near[self._rows[members]]]

    def _guess(self, rough: Floats | None, exactly: Callable[[Rows], Floats]) -> Floats:
        """The rows that the rough scores do not cover get exact ones."""
        covered = [] if rough is None else [rough]
        rest = self.table.apply(exactly, np.arange(sum(map(len, covered)), self.table.size))
        by_row = np.concatenate([*covered, rest, np.zeros(1, np.float32)])
        return by_row.take(self._rows_of_pictures, mode="wrap")

    def _cosines_with(self, direction: Floats) -> Callable[[Rows], Floats]:
        def cosines(vectors: Rows) -> Floats:
            centred = vectors - self.mean
            return np.asarray(centred @ direction / distances(centred))

        return cosines

    @cached_property
    def _rows(self) -> Indices:
        return self._of_members(self._rows_of_pictures)

    @cached_property
    def _value_of_picture(self) -> Floats:
        values = self.table.apply(np.ravel, np.arange(self.table.size))
        return np.append(values, np.float32("nan")).take(self.table.row_of_picture)

    def _of_members(self, of_pictures: Indices) -> Indices:
        return of_pictures[self._rows_of_pictures >= 0] if self.undescribed else of_pictures


def space_of(collection: Collection, method: Method) -> Space:
    table, spaces = live_table(method).current(), _spaces_of(collection)
    space = spaces.get(method)
    if space is None or space.table is not table:
        space = spaces[method] = Space(collection, table)
    return space


@cache
def live_table(method: Method) -> LiveTable[VectorTable]:
    return LiveTable(method, VectorTable.open)


@until_changed()
def _spaces_of(collection: Collection) -> dict[Method, Space]:
    """Each method's latest space, since during an import a new one supersedes it every second."""
    return {}
