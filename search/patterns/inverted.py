"""The inverted file: for each pattern, the pictures that have it, with weights (Zhang 2019, chapter 11).

A pattern's list is made when it is first asked for, and kept until labels or the collection change.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from gallery.changes import until_changed
from gallery.collection import Collection, Places
from gallery.models import Subject, SubjectLabel
from gallery.text import fold, name_key
from gallery.trees import tree_of
from search.patterns.changes import labels_stamp
from search.patterns.models import Pattern, Source, visible_regions
from search.vision.arrays import Floats, Indices, Mask
from search.vision.objects.feature_names import FEATURES

AREA, X, Y = map(FEATURES.index, ("area", "x", "y"))


@dataclass(frozen=True)
class Postings:
    """One row for each picture. A picture with a firm label is weighed by its firm labels alone."""

    name: str
    pictures: Indices
    places: Places
    weights: Floats
    """Area times position times relationship."""
    confidences: Floats
    is_firm: Mask
    is_curators: Mask
    boxes: Floats
    """The surest region's, and among equals the largest."""


def postings(collection: Collection, pattern_id: int) -> Postings:
    return _postings(collection, pattern_id, labels_stamp())


def pattern_names() -> dict[int, list[str]]:
    """Each pattern's own name, then those of its subject and the broader ones, with their synonyms."""
    return _pattern_names(labels_stamp())


def patterns_named(name: str) -> list[int]:
    """Those that a `label` filter means. Accents count only where they tell names apart."""
    for form in (name_key, lambda text: fold(name_key(text))):
        if found := [pk for pk, names in pattern_names().items() if form(name) in map(form, names)]:
            return found
    return []


@until_changed(entries=1)
def _pattern_names(stamp: object) -> dict[int, list[str]]:
    patterns, tree = list(Pattern.objects.values_list("pk", "name", "subject")), tree_of(Subject)
    lineages = {pk: tree.lineage(subject) for pk, _, subject in patterns}
    synonyms = defaultdict(list)
    labels = SubjectLabel.objects.filter(subject__in={node.id for line in lineages.values() for node in line})
    for subject, text in labels.values_list("subject", "text"):
        synonyms[subject].append(text)
    return {
        pk: [name, *(text for node in lineages[pk] for text in (node.name, *synonyms[node.id]))]
        for pk, name, _ in patterns
    }


@until_changed(entries=256)
def _postings(collection: Collection, pattern_id: int, stamp: object) -> Postings:
    from search.vision.learning import term_weights

    pattern = Pattern.objects.filter(pk=pattern_id).first() or Pattern()
    usual = (pattern.vector.get("x", 0.5), pattern.vector.get("y", 0.5))
    companions, present = pattern.learned.get("companions", []), defaultdict(list)
    beside = visible_regions(collection.audience).filter(pattern__in=companions)
    for picture, other in beside.values_list("picture", "pattern").distinct():
        present[picture].append(other)

    regions = visible_regions(collection.audience, with_doubtful=True).filter(pattern=pattern_id)
    fields = (
        "picture_id",
        "picture__item_id",
        "is_firm",
        "source",
        "confidence",
        "x",
        "y",
        "width",
        "height",
    )
    rows = regions.order_by("picture_id").values_list(*fields, "features", named=True)
    entries = []
    for picture, group in groupby(rows, lambda row: row.picture_id):
        own = list(group)
        best = max(own, key=lambda row: (row.is_firm, row.confidence, row.width * row.height))
        box, occurrences = (best.x, best.y, best.width, best.height), []
        for row in (row for row in own if row.is_firm == best.is_firm):
            area, x, y = row.width * row.height, row.x + row.width / 2, row.y + row.height / 2
            if row.features:
                area, x, y = np.frombuffer(row.features, np.float32)[[AREA, X, Y]].tolist()
            occurrences.append(term_weights.Occurrence(pattern_id, area, (x, y)))
        weight = (
            term_weights.area_weight(occurrences)
            * term_weights.position_weight(occurrences, usual)
            * term_weights.relationship_weight(present[picture], companions)
        )
        is_curators = any(row.source == Source.CURATOR for row in own)
        entries.append(
            (picture, best.picture__item_id, weight, best.confidence, best.is_firm, is_curators, *box)
        )
    table = np.array(entries, np.float64).reshape(-1, 10)
    places = collection.places_of(table[:, 1].astype(np.int64))
    table, places = table[places >= 0], places[places >= 0]
    weights, confidences = table[:, 2:4].T.astype(np.float32)
    is_firm, is_curators = table[:, 4:6].T > 0
    pictures, boxes = table[:, 0].astype(np.int64), table[:, 6:].astype(np.float32)
    return Postings(pattern.name, pictures, places, weights, confidences, is_firm, is_curators, boxes)
