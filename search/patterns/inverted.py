"""The inverted file: for each pattern, the pictures that have it, with weights (Zhang 2019, chapter 11).

A pattern's list is made when it is first asked for, and kept until labels or the collection change.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from gallery.changes import terms_stamp, until_changed
from gallery.models import Subject, SubjectLabel
from gallery.text import fold, name_key
from gallery.trees import tree_of
from search.patterns.changes import labels_stamp
from search.patterns.models import Pattern
from search.patterns.shown import Labels, best_of_each
from search.vision import term_weights
from search.vision.arrays import Floats, Indices, Mask


@dataclass(frozen=True)
class Postings:
    """One entry for each picture. A picture with a firm label is weighed by its firm labels alone."""

    rows: Indices
    """Of each picture's best label."""
    weights: Floats
    """Area times position times relationship."""
    is_curators: Mask


def pattern_names() -> dict[int, list[str]]:
    """Each pattern's own name, then those of its subject and the broader ones, with their synonyms."""
    return _pattern_names(labels_stamp())


def patterns_named(name: str) -> list[int]:
    """Those that a `label` filter means. Accents count only where they tell names apart."""
    for form in (name_key, lambda text: fold(name_key(text))):
        if found := [pk for pk, names in pattern_names().items() if form(name) in map(form, names)]:
            return found
    return []


@until_changed(entries=1, stamp=terms_stamp)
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


@until_changed(entries=32)
def postings(labels: Labels, pattern_id: int) -> Postings:
    pattern = labels.patterns.get(pattern_id) or Pattern()
    rows = labels.rows(pattern_id, with_doubtful=True)
    owners = np.cumsum(np.diff(labels.column("picture_id", rows), prepend=0) > 0) - 1
    is_curators = np.bincount(owners, ~labels.column("is_machines", rows)) > 0
    is_firm = np.bincount(owners, labels.column("is_firm", rows)) > 0
    is_counted = labels.column("is_firm", rows) == is_firm[owners]
    rows, owners = rows[is_counted], owners[is_counted]
    best = rows[best_of_each(owners, *labels.merits(rows))]

    usual = pattern.vector.get("x", term_weights.MIDDLE[0]), pattern.vector.get("y", term_weights.MIDDLE[1])
    areas, xs, ys = (labels.column(name, rows) for name in ("area", "centre_x", "centre_y"))
    companions = (labels.pictures(labels.rows(other)) for other in pattern.learned.get("companions", []))
    weights = (
        term_weights.area_weights(owners, areas)
        * term_weights.position_weights(owners, xs, ys, usual)
        * term_weights.relationship_weights(labels.pictures(best), companions)
    )
    return Postings(best, weights, is_curators)
