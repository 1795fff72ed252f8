"""The visible regions by pattern, kept until labels or the collection change.

Pictures are numbered by their position in `Collection.picture_ids`.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from django.db.models import Count

from gallery.changes import until_changed
from gallery.collection import Collection
from search.patterns.changes import labels_stamp
from search.patterns.models import visible_regions
from search.vision.arrays import Floats, Indices
from search.vision.layout.regions import CENTRE, RegionIndex, rows_of
from search.vision.objects.feature_names import FEATURES

BOX = ("x", "y", "width", "height")
APPEARANCE = tuple(name for name in FEATURES if name not in (*BOX, "area"))
"""The features that a box does not give. The first three are the colour."""


class Indexed(NamedTuple):
    regions: RegionIndex
    """With those that the machine is unsure of: one that lies where the sketch has it is probably right."""
    firm_counts: Indices


def index_of(collection: Collection, pattern_id: int, with_appearance: bool) -> Indexed:
    return _index(collection, pattern_id, with_appearance, labels_stamp())


def region_counts(collection: Collection) -> Indices:
    return _region_counts(collection, labels_stamp())


def numbers_of(collection: Collection, picture_ids: Indices) -> Indices:
    """Each picture's number, or -1 for one that the collection lacks."""
    numbers = np.full(max(collection.picture_ids.max(initial=0), picture_ids.max(initial=0)) + 1, -1)
    numbers[collection.picture_ids] = np.arange(len(collection.picture_ids))
    return numbers[picture_ids]


def arrangements(collection: Collection, pictures: Indices) -> list[tuple[Indices, Floats]]:
    """For each picture, the pattern ids and the centres of all its regions."""
    ids = collection.picture_ids[pictures].tolist()
    found = visible_regions(collection.audience).filter(picture__in=ids).order_by("pk")
    table = np.array(list(found.values_list("picture", "pattern", *BOX))).reshape(-1, 6)
    labels, centres = table[:, 1].astype(np.int64), rows_of(table[:, 2:])[:, CENTRE]
    return [(labels[own], centres[own]) for own in (table[:, 0] == pk for pk in ids)]


def appearances(features: Iterable[bytes]) -> Floats:
    """(n, len(APPEARANCE)). A region that is not measured yet has zeros."""
    blank = bytes(4 * len(FEATURES))
    table = np.frombuffer(b"".join(own or blank for own in features), np.float32).reshape(-1, len(FEATURES))
    return table[:, [*map(FEATURES.index, APPEARANCE)]]


@until_changed(entries=256)
def _index(collection: Collection, pattern_id: int, with_appearance: bool, stamp: object) -> Indexed:
    regions = visible_regions(collection.audience, with_doubtful=True).filter(pattern=pattern_id)
    fields = ("picture", "is_firm", "confidence", *BOX)
    found = list(regions.order_by("pk").values_list(*fields, *["features"] * with_appearance))
    table = np.array([region[: len(fields)] for region in found], np.float64).reshape(-1, len(fields))
    numbers, rows = numbers_of(collection, table[:, 0].astype(np.int64)), rows_of(table[:, 3:], table[:, 2])
    if with_appearance:
        rows = np.hstack([rows, appearances(region[-1] for region in found)])
    size, kept = len(collection.picture_ids), numbers >= 0
    firm_counts = np.bincount(numbers[kept & (table[:, 1] > 0)], minlength=size)
    return Indexed(RegionIndex(numbers[kept], rows[kept], size), firm_counts)


@until_changed(entries=2)
def _region_counts(collection: Collection, stamp: object) -> Indices:
    found = visible_regions(collection.audience).values_list("picture").annotate(Count("pk"))
    pictures, counts = np.array(list(found), np.int64).reshape(-1, 2).T
    numbers, totals = numbers_of(collection, pictures), np.zeros(len(collection.picture_ids), np.int64)
    totals[numbers[numbers >= 0]] = counts[numbers >= 0]
    return totals
