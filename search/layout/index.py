"""The visible regions by pattern, kept until labels or the collection change.

Pictures are numbered by their position in `Collection.picture_ids`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gallery.changes import until_changed
from gallery.collection import Collection
from gallery.mirrors.mirror import Mirror
from search.patterns.models import Region, visible_regions
from search.patterns.shown import BOX, LABEL_CHANGES, Labels, labels_of
from search.vision.arrays import Floats, Indices
from search.vision.layout.regions import CENTRE, Counts, RegionIndex, counts_of, rows_of
from search.vision.objects.feature_names import FEATURES

APPEARANCE = tuple(name for name in FEATURES if name not in (*BOX, "area"))
"""The features that a box does not give. The first three are the colour."""


class Indexed(NamedTuple):
    regions: RegionIndex
    """With those that the machine is unsure of: one that lies where the sketch has it is probably right."""
    firm_counts: Counts


def index_of(collection: Collection, pattern_id: int, with_appearance: bool) -> Indexed:
    return _index(labels_of(collection), pattern_id, with_appearance)


def region_counts(collection: Collection) -> Indices:
    return _region_counts(labels_of(collection))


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


def appearances(features: bytes) -> Floats:
    """(n, len(APPEARANCE)), from the features of n regions."""
    table = np.frombuffer(features, np.float32).reshape(-1, len(FEATURES))
    return table[:, [*map(FEATURES.index, APPEARANCE)]]


@until_changed(entries=32)
def _index(labels: Labels, pattern_id: int, with_appearance: bool) -> Indexed:
    found, size = labels.rows(pattern_id, with_doubtful=True), len(labels.picture_ids)
    numbers, rows = labels.pictures(found), rows_of(labels.boxes(found), labels.column("confidence", found))
    if with_appearance:
        rows = np.hstack([rows, _appearances_of(pattern_id, labels.column("pk", found))])
    firm_counts = counts_of(numbers[labels.column("is_firm", found)], size)
    return Indexed(RegionIndex(numbers, rows, size), firm_counts)


@until_changed()
def _region_counts(labels: Labels) -> Indices:
    return np.bincount(labels.pictures(labels.rows()), minlength=len(labels.picture_ids))


def _appearances_of(pattern_id: int, region_ids: Indices) -> Floats:
    table = _feature_mirror(pattern_id).current()
    _, known, rows = np.intersect1d(region_ids, table["pk"], assume_unique=True, return_indices=True)
    found = np.zeros((len(region_ids), len(APPEARANCE)), np.float32)
    found[known] = appearances(table["features"][rows].tobytes())
    return found


@lru_cache(maxsize=16)
def _feature_mirror(pattern_id: int) -> Mirror:
    """Features are bulky, so they are read only for the patterns whose looks are asked for."""
    measured = Region.objects.filter(pattern=pattern_id).exclude(features=b"")
    return Mirror(
        f"features-{pattern_id}",
        {"picture_id": np.int32, "pk": np.int64, "features": f"V{4 * len(FEATURES)}"},
        lambda: measured.values_list("picture_id", "pk", "features"),
        LABEL_CHANGES,
    )
