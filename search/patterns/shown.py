"""The labels that an audience may see, as arrays. A label's *row* is its position in them."""

from functools import partial
from struct import Struct
from typing import Any

import numpy as np
from django.db.models import Q, QuerySet
from numpy.typing import NDArray

from gallery.audience import Audience
from gallery.changes import Latest, Version, until_changed
from gallery.collection import Collection, Places, Selection, collection_for
from gallery.mirrors.journal import Journal
from gallery.mirrors.mirror import Mirror
from search.patterns.changes import labels_stamp
from search.patterns.models import LabelChange, Pattern, Region, Source, withheld_from
from search.vision.arrays import Floats, Indices
from search.vision.objects.feature_names import FEATURES

BOX = ("x", "y", "width", "height")
LABEL_CHANGES = Journal(LabelChange, "picture_id")
MEASURED = Struct(f"{4 * FEATURES.index('area')}x3f")
"""Among a region's features, its area and the x and y of its centroid."""


def _region_rows() -> QuerySet[Region, Any]:
    traits = "is_machines", "is_firm", "is_whole"
    fields = "picture_id", "pk", "pattern_id", *traits, "confidence", *BOX, "features"
    return Region.objects.annotate(is_machines=Q(source=Source.MODEL)).order_by("pk").values_list(*fields)


def _with_extent(*row: Any) -> tuple[Any, ...]:
    """A region that is not measured yet counts as its box."""
    x, y, width, height, features = row[-5:]
    extent = MEASURED.unpack_from(features) if features else (width * height, x + width / 2, y + height / 2)
    return row[:-1] + extent


REGIONS = Mirror(
    "regions",
    {"picture_id": np.int32, "pk": np.int64, "pattern": np.int32}
    | dict.fromkeys(("is_machines", "is_firm", "is_whole"), bool)
    | dict.fromkeys(("confidence", *BOX, "area", "centre_x", "centre_y"), np.float32),
    _region_rows,
    LABEL_CHANGES,
    convert=_with_extent,
)


class Labels(Version):
    """Shows what `visible_regions` does. Pictures are numbered as in `Collection.picture_ids`."""

    def __init__(
        self, audience: Audience, picture_ids: Indices, picture_places: Places, showable: Selection
    ) -> None:
        super().__init__()
        self.audience, self.picture_ids, self.picture_places = audience, picture_ids, picture_places
        self._showable, self._stamp, self.table = showable, labels_stamp(), REGIONS.current()
        self.patterns = Pattern.objects.in_bulk()
        self._numbers = np.full(picture_ids.max(initial=0) + 2, -1, np.int32)
        self._numbers[picture_ids] = np.arange(len(picture_ids))
        self._is_shown = (self._numbers >= 0).take(self.table["picture_id"], mode="clip")
        if withheld := list(withheld_from(audience).values_list("pk", flat=True)):
            self._is_shown &= ~(self.table["is_machines"] & np.isin(self.table["pattern"], withheld))

    def is_current(self) -> bool:
        may_lag = self.audience is Audience.VISITOR and self.is_young(len(self.picture_ids))
        return may_lag or self._stamp == labels_stamp()

    def rows(self, pattern_id: int | None = None, with_doubtful: bool = False) -> Indices:
        """In the order of their pictures."""
        is_wanted = self._is_shown if with_doubtful else self._is_shown & self.table["is_firm"]
        if pattern_id is not None:
            is_wanted = is_wanted & (self.table["pattern"] == pattern_id)
        return np.flatnonzero(is_wanted)

    def showable_rows(self, pattern_id: int | None = None) -> Indices:
        """Without those of sensitive items."""
        rows = self.rows(pattern_id)
        return rows.compress(self._showable.take(self.places(rows)))

    def column(self, name: str, rows: Indices) -> NDArray[Any]:
        return self.table[name].take(rows)

    def pictures(self, rows: Indices) -> Indices:
        return self._numbers.take(self.column("picture_id", rows)).astype(np.int64)

    def places(self, rows: Indices) -> Places:
        return self.picture_places.take(self.pictures(rows))

    def boxes(self, rows: Indices) -> Floats:
        return np.column_stack([self.column(side, rows) for side in BOX])

    def merits(self, rows: Indices) -> tuple[Floats, Floats]:
        """The surest label is the best, and among equals the largest."""
        return self.column("confidence", rows), self.column("width", rows) * self.column("height", rows)


def labels_for(audience: Audience) -> Labels:
    return labels_of(collection_for(audience))


def labels_of(collection: Collection) -> Labels:
    return _latest_labels(collection).get()


@until_changed()
def _latest_labels(collection: Collection) -> Latest[Labels]:
    """Is given the collection's parts, as a reference back to it would keep it in memory."""
    pictures = collection.picture_ids, collection.picture_places
    return Latest(partial(Labels, collection.audience, *pictures, collection.showable))


def best_of_each(groups: Indices, *merits: NDArray[Any]) -> Indices:
    """For each group, the position of its best member: by the first merit, then the next, then the first."""
    positions = np.arange(len(groups))
    for merit in (*merits, -positions):
        own, values = groups.take(positions), merit.take(positions).astype(np.float64)
        best = np.full(groups.max(initial=0) + 1, -np.inf)
        np.maximum.at(best, own, values)
        positions = positions.compress(values == best.take(own))
    return positions
