"""What a visitor builds a sketch from: patterns, their looks, and colours."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.collection import collection_for
from gallery.facets import facet_of
from gallery.models import Subject
from gallery.text import filing_key, name_key
from gallery.trees import tree_of
from search.labels.details import BEST_FIRST, in_turns, showable_regions
from search.labels.directory import entries_for
from search.labels.outlines import Outline
from search.layout.sketch import Sketch
from search.pages.colours import FAMILIES
from search.patterns.changes import labels_stamp
from search.patterns.models import Region, Source

MOST_PICTURED = 48
"""The commonest patterns get a picture. The others are added by name."""
MOST_LOOKS = 12


@dataclass(frozen=True)
class Shelf:
    subjects: tuple[str, ...]
    """From the top of the hierarchy down. Empty for the patterns that are filed nowhere."""
    covers: list[Outline]


def shelves_for(audience: Audience) -> list[Shelf]:
    return _shelves(audience, labels_stamp())


def looks_of(label: str, audience: Audience) -> list[Outline]:
    """A curator's regions if there are any, since the machine's get new ids with every training."""
    regions = _examples(label, audience)
    by_curators = regions.filter(source=Source.CURATOR)
    offered = by_curators if by_curators.exists() else regions
    ids = list(in_turns(offered).values_list("pk", flat=True)[:MOST_LOOKS])
    found = regions.in_bulk(ids)
    return [Outline(found[pk], found[pk].picture) for pk in ids if pk in found]


def looks_in(sketch: Sketch, audience: Audience) -> list[Outline]:
    chosen = (_examples(o.label, audience).filter(pk=o.look).first() for o in sketch if o.look)
    return [Outline(region, region.picture) for region in chosen if region]


def swatches() -> list[tuple[str, str]]:
    from search.vision.colour.names import NAMES

    return [(name, NAMES[name]) for family in FAMILIES for name in family]


def _examples(label: str, audience: Audience) -> QuerySet[Region]:
    for entry in entries_for(audience):
        if entry.pattern.key == name_key(label):
            return showable_regions(audience, entry.pattern.pk).filter(is_whole=False)
    return Region.objects.none()


@until_changed()
def _shelves(audience: Audience, stamp: object) -> list[Shelf]:
    with_pages = facet_of(collection_for(audience), "subject").code_of_term
    covers = defaultdict(list)
    for entry in sorted(entries_for(audience), key=lambda entry: -entry.works)[:MOST_PICTURED]:
        if cover := _examples(entry.pattern.name, audience).order_by(*BEST_FIRST).first():
            lineage = tree_of(Subject).lineage(entry.pattern.subject_id)
            subjects = tuple(node.name for node in lineage if node.id in with_pages)
            covers[subjects].append(Outline(cover, cover.picture))
    order = sorted(covers, key=lambda subjects: (not subjects, [*map(filing_key, subjects)]))
    return [Shelf(subjects, covers[subjects]) for subjects in order]
