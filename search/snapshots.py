"""Keeps a file of each mirror, so that a process need not read a large collection as it starts."""

from gallery import facet_values, locks
from gallery.collection import ITEMS, PICTURES
from gallery.facets import text_mirrors
from gallery.mirrors import snapshots
from gallery.mirrors.mirror import Mirror
from gallery.mirrors.titles import TITLES
from search.patterns.shown import REGIONS

LOCK = "snapshots"


def mirrors() -> list[Mirror]:
    terms = facet_values.CATEGORIES, facet_values.TAGGINGS, facet_values.SUGGESTIONS, facet_values.CREATORS
    return [ITEMS, PICTURES, TITLES, *terms, *text_mirrors(), REGIONS]


def refresh() -> None:
    for mirror in mirrors():
        with locks.exclusive(LOCK):
            mirror.refresh_snapshot()


def discard() -> None:
    with locks.exclusive(LOCK):
        snapshots.discard_all()


def rebuild() -> None:
    discard()
    refresh()
