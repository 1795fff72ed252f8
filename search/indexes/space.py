"""One method's vectors for the pictures that an audience may see. Hidden ones have no say in any score."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
from django.conf import settings

from gallery.changes import until_changed
from gallery.collection import Collection, Selection
from search.describing.methods import Method
from search.indexes.live import LiveTable
from search.indexes.neighbours import SHORTLIST
from search.indexes.vectors import Rows, VectorTable
from search.vision.arrays import Floats, Indices
from search.vision.likeness import centre_of

MEAN_SAMPLE = 10_000


class Space:
    """Its *members* are the visible pictures that the method has described."""

    def __init__(self, collection: Collection, table: VectorTable) -> None:
        rows = table.rows_of(collection.picture_ids)
        self.collection, self._table = collection, table
        self.picture_ids = collection.picture_ids[rows >= 0]
        self.places = collection.picture_places[rows >= 0]
        self._rows = rows[rows >= 0]

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def undescribed(self) -> int:
        return len(self.collection.picture_ids) - len(self)

    def vectors(self, members: Indices) -> Rows:
        return self._table.take(self._rows[members])

    def values_of(self, picture_ids: Indices) -> Floats:
        """For a method that gives one number. A picture that is not described yet has NaN."""
        values = self._table.scan(np.ravel) if len(self._table.pictures) else np.empty(0)
        return np.append(values, np.nan).astype(np.float32)[self._table.rows_of(picture_ids)]

    def vector_of(self, picture_id: int) -> Rows | None:
        rows = self._table.rows_of(np.array([picture_id]))
        return self._table.take(rows)[0] if rows[0] >= 0 else None

    def scan(self, function: Callable[[Rows], Rows]) -> Rows:
        """The function's result for each member, given that it gives one for each row it is handed."""
        return self._table.scan(function)[self._rows]

    @cached_property
    def sample(self) -> Rows:
        """The vectors of all members, or of an even spread of them if they are many."""
        return self.vectors(np.arange(0, len(self), len(self) // MEAN_SAMPLE + 1))

    @cached_property
    def mean(self) -> Floats:
        return centre_of(self.sample)

    def centred(self, picture_ids: Indices) -> Floats:
        """The pictures' vectors less the mean, at length 1. One that is not described yet has zeros."""
        rows = self._table.rows_of(picture_ids)
        vectors = self._table.take(np.maximum(rows, 0)) - self.mean
        vectors *= ((rows >= 0) / self._distances_from_mean[rows])[:, None]
        return np.asarray(vectors)

    def along(self, direction: Floats, picture_ids: Indices) -> Floats:
        """`centred(picture_ids) @ direction`, without copying a large part of the table."""
        if 4 * len(picture_ids) < len(self._table.pictures):
            return self.centred(picture_ids) @ direction
        rows = self._table.rows_of(picture_ids)
        products = self._table.scan(lambda vectors: vectors @ direction) - self.mean @ direction
        return np.where(rows >= 0, (products / self._distances_from_mean)[rows], 0)

    @cached_property
    def _distances_from_mean(self) -> Floats:
        squares = self._table.squared_lengths - 2 * self._table.scan(lambda vectors: vectors @ self.mean)
        return np.asarray(np.sqrt(np.maximum(squares + self.mean @ self.mean, 1e-9)), np.float32)

    def candidates(self, example: Floats, allowed: Selection) -> Indices:
        """The allowed members among which an example's neighbours lie: all of them, unless Annoy can say."""
        is_allowed = allowed[self.places]
        count, forest, indexed = int(is_allowed.sum()), self._table.forest, len(self._table.indexed)
        # When filters or privacy leave only a part of the index, they would starve the shortlist.
        if forest is None or count < settings.ANNOY_FROM or 4 * count < indexed:
            return np.flatnonzero(is_allowed)
        is_near = np.arange(len(self._table.pictures)) >= indexed
        is_near[forest.near(example, round(SHORTLIST * max(1, indexed / count)))] = True
        return np.flatnonzero(is_allowed & is_near[self._rows])


def space_of(collection: Collection, method: Method) -> Space:
    return _space(collection, live_table(method).current())


@cache
def live_table(method: Method) -> LiveTable[VectorTable]:
    return LiveTable(method, VectorTable.open)


_space = until_changed(entries=32)(Space)
