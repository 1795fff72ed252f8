"""Which labels stand for a pattern, and in what order."""

from collections.abc import Sequence

import numpy as np
from django.db.models import F

from search.labels.outlines import Outline
from search.patterns.models import Region
from search.patterns.shown import Labels
from search.vision.arrays import Indices

BEST_FIRST = ("-confidence", (F("width") * F("height")).desc(), "pk")


def in_turns(labels: Labels, rows: Indices) -> Indices:
    """Their ids, one from each picture in turn, so that no one facade fills a page with its windows."""
    confidences, sizes = labels.merits(rows)
    rows = rows[np.lexsort((-sizes, -confidences))]
    pictures = labels.pictures(rows)
    by_picture, counts = np.argsort(pictures, kind="stable"), np.bincount(pictures)
    turns = np.empty(len(rows), np.int64)
    turns[by_picture] = np.arange(len(rows)) - np.repeat(counts.cumsum() - counts, counts)
    return labels.column("pk", rows[np.argsort(turns, kind="stable")])


def outlines_of(region_ids: Sequence[int]) -> list[Outline]:
    """Without any that the machine has just replaced."""
    regions = Region.objects.select_related("picture__item__first_picture", "picture__source")
    found = regions.prefetch_related("pattern").in_bulk(region_ids)
    return [Outline(found[pk], found[pk].picture) for pk in region_ids if pk in found]
