"""The patterns that an audience can see anything of."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count

from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.models import Subject
from gallery.trees import tree_of
from search.labels.details import BEST_FIRST, showable_regions
from search.labels.outlines import Outline
from search.patterns.changes import labels_stamp
from search.patterns.models import Pattern, visible_regions


@dataclass(frozen=True)
class Entry:
    pattern: Pattern
    labels: int
    works: int


def entries_for(audience: Audience) -> list[Entry]:
    """From A to Z."""
    return _entries(audience, labels_stamp())


def entries_under(subject: Subject, audience: Audience) -> list[Entry]:
    tree = tree_of(Subject)
    return [
        entry
        for entry in entries_for(audience)
        if subject.pk in {node.id for node in tree.lineage(entry.pattern.subject_id)}
    ]


def with_covers(entries: Sequence[Entry], audience: Audience) -> list[tuple[Entry, Outline | None]]:
    stamp = labels_stamp()
    return [(entry, _cover(audience, entry.pattern.pk, stamp)) for entry in entries]


@until_changed()
def _entries(audience: Audience, stamp: object) -> list[Entry]:
    groups = visible_regions(audience).values("pattern")
    rows = groups.annotate(labels=Count("pk"), works=Count("picture__item", distinct=True))
    counts = {row["pattern"]: (row["labels"], row["works"]) for row in rows}
    return [Entry(pattern, *counts[pattern.pk]) for pattern in Pattern.objects.filter(pk__in=counts)]


@until_changed(entries=512)
def _cover(audience: Audience, pattern_id: int, stamp: object) -> Outline | None:
    best = showable_regions(audience, pattern_id).order_by(*BEST_FIRST).first()
    return Outline(best, best.picture) if best else None
