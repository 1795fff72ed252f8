"""The patterns that an audience can see anything of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.models import Subject
from gallery.trees import tree_of
from search.labels.details import in_turns, outlines_of
from search.labels.outlines import Outline
from search.patterns.models import Pattern
from search.patterns.shown import Labels, best_of_each, labels_for
from search.vision.arrays import Indices


@dataclass(frozen=True)
class Entry:
    pattern: Pattern
    labels: int
    works: int


def patterns_for(audience: Audience) -> list[Pattern]:
    """From A to Z."""
    labels = labels_for(audience)
    return [pattern for pk, pattern in labels.patterns.items() if pk in _label_counts(labels)]


def entries_for(audience: Audience) -> list[Entry]:
    """From A to Z."""
    return _entries(labels_for(audience))


def entries_under(subject: Subject, audience: Audience) -> list[Entry]:
    tree = tree_of(Subject)
    below = [
        pattern
        for pattern in patterns_for(audience)
        if subject.pk in {node.id for node in tree.lineage(pattern.subject_id)}
    ]
    return [entry for entry in entries_for(audience) if entry.pattern in below] if below else []


def with_covers(
    entries: Sequence[Entry], audience: Audience, parts_only: bool = False
) -> list[tuple[Entry, Outline | None]]:
    """`parts_only` passes over the labels of whole pictures."""
    if not entries:
        return []
    ids = _cover_ids(labels_for(audience), parts_only)
    covers = outlines_of([ids[entry.pattern.pk] for entry in entries if entry.pattern.pk in ids])
    cover_of = {cover.region.pattern_id: cover for cover in covers}
    return [(entry, cover_of.get(entry.pattern.pk)) for entry in entries]


def examples_of(pattern: Pattern, audience: Audience) -> Indices:
    """The ids of the labels on its page."""
    return _examples(labels_for(audience), pattern.pk)


@until_changed()
def _label_counts(labels: Labels) -> dict[int, int]:
    counts = np.bincount(labels.column("pattern", labels.rows()))
    return {pk: count for pk, count in enumerate(counts.tolist()) if count}


@until_changed()
def _entries(labels: Labels) -> list[Entry]:
    rows, counts = labels.rows(), _label_counts(labels)
    pairs = np.sort(labels.places(rows) << 32 | labels.column("pattern", rows))
    works = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0].astype(np.int32))
    return [
        Entry(pattern, counts[pk], int(works[pk])) for pk, pattern in labels.patterns.items() if pk in counts
    ]


@until_changed()
def _cover_ids(labels: Labels, parts_only: bool) -> dict[int, int]:
    rows = labels.showable_rows()
    if parts_only:
        rows = rows[~labels.column("is_whole", rows)]
    best = rows[best_of_each(labels.column("pattern", rows), *labels.merits(rows))]
    return dict(zip(labels.column("pattern", best).tolist(), labels.column("pk", best).tolist(), strict=True))


@until_changed(entries=16)
def _examples(labels: Labels, pattern_id: int) -> Indices:
    return in_turns(labels, labels.showable_rows(pattern_id))
