"""What a visitor builds a sketch from: patterns, their looks, and colours."""

from collections import defaultdict
from dataclasses import dataclass

from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.collection import collection_for
from gallery.facets import facet_of
from gallery.models import Subject
from gallery.text import filing_key, name_key
from gallery.trees import tree_of
from search.labels.details import in_turns, outlines_of
from search.labels.directory import entries_for, with_covers
from search.labels.outlines import Outline
from search.layout.sketch import Sketch
from search.pages.colours import FAMILIES
from search.patterns.shown import Labels, labels_for
from search.vision.arrays import Indices

MOST_PICTURED = 48
"""The commonest patterns get a picture. The others are added by name."""
MOST_LOOKS = 12


@dataclass(frozen=True)
class Shelf:
    subjects: tuple[str, ...]
    """From the top of the hierarchy down. Empty for the patterns that are filed nowhere."""
    covers: list[Outline]


def shelves_for(audience: Audience) -> list[Shelf]:
    with_pages, tree = facet_of(collection_for(audience), "subject").code_of_term, tree_of(Subject)
    commonest = sorted(entries_for(audience), key=lambda entry: -entry.works)[:MOST_PICTURED]
    covers = defaultdict(list)
    for entry, cover in with_covers(commonest, audience, parts_only=True):
        if cover:
            lineage = tree.lineage(entry.pattern.subject_id)
            covers[tuple(node.name for node in lineage if node.id in with_pages)].append(cover)
    order = sorted(covers, key=lambda subjects: (not subjects, [*map(filing_key, subjects)]))
    return [Shelf(subjects, covers[subjects]) for subjects in order]


def looks_of(label: str, audience: Audience) -> list[Outline]:
    return outlines_of(_looks(labels_for(audience), name_key(label)))


def looks_in(sketch: Sketch, audience: Audience) -> list[Outline]:
    labels = labels_for(audience)
    chosen = [(o.look, _examples(labels, name_key(o.label))) for o in sketch if o.look]
    return outlines_of([look for look, rows in chosen if look in labels.column("pk", rows)])


def swatches() -> list[tuple[str, str]]:
    from search.vision.colour.names import NAMES

    return [(name, NAMES[name]) for family in FAMILIES for name in family]


def _examples(labels: Labels, key: str) -> Indices:
    pattern_id = next((pk for pk, pattern in labels.patterns.items() if pattern.key == key), 0)
    rows = labels.showable_rows(pattern_id)
    return rows.compress(~labels.column("is_whole", rows))


@until_changed(entries=64)
def _looks(labels: Labels, key: str) -> list[int]:
    """A curator's regions if there are any, since the machine's get new ids with every training."""
    rows = _examples(labels, key)
    by_curators = rows[~labels.column("is_machines", rows)]
    return list(map(int, in_turns(labels, by_curators if len(by_curators) else rows)[:MOST_LOOKS]))
