"""Lists of categories, subjects and creators. They come from the facets, so hidden items leave no trace."""

from dataclasses import dataclass
from heapq import nlargest

import numpy as np
from django.http import HttpRequest
from django.urls import reverse

from gallery.browse.alphabet import Alphabet
from gallery.browse.covers import covers_of
from gallery.browse.links import Address, Link, Pager, paged
from gallery.cards import Preview
from gallery.changes import until_changed
from gallery.collection import Collection
from gallery.facets import facet_of
from gallery.models import Creator
from gallery.text import filing_key

MOST_TILES, FEATURED, NAMES_PER_PAGE = 24, 6, 180


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    code: int
    slug: str
    name: str
    filed_as: str
    details: str
    count: int

    @property
    def url(self) -> str:
        return reverse(self.kind, args=[self.slug])


@dataclass(frozen=True)
class Directory:
    tiles: list[tuple[Entry, Preview | None]]
    names: list[Entry]
    letters: list[Link]
    pager: Pager


def directory_of(
    request: HttpRequest, collection: Collection, kind: str, parent_id: int | None = None
) -> Directory:
    """Categories and short lists are all covers. A long list is an A to Z, led by its largest entries."""
    entries, alphabet = _entries(collection, kind, parent_id)
    if kind == "category" or len(entries) <= MOST_TILES:
        part, pager = paged(request, len(entries), MOST_TILES, "terms")
        return Directory(_tiles(collection, kind, entries[part]), [], [], pager)
    letter = request.GET.get("letter", "")
    positions = np.flatnonzero(alphabet.having(letter))
    part, pager = paged(request, len(positions), NAMES_PER_PAGE, "terms")
    is_opening = pager.number == 1 and len(positions) == len(entries)
    largest = nlargest(FEATURED, entries, key=lambda entry: entry.count) if is_opening else []
    names = [entries[position] for position in positions[part]]
    letters = alphabet.links(Address(request.path, {}), letter)
    return Directory(_tiles(collection, kind, largest), names, letters, pager)


def _tiles(collection: Collection, kind: str, entries: list[Entry]) -> list[tuple[Entry, Preview | None]]:
    return list(zip(entries, covers_of(collection, kind, [entry.code for entry in entries]), strict=True))


@until_changed(entries=256)
def _entries(collection: Collection, kind: str, parent_id: int | None) -> tuple[list[Entry], Alphabet]:
    facet = facet_of(collection, kind)
    creators = Creator.objects.all() if kind == "creator" else Creator.objects.none()
    filing = {pk: rest for pk, *rest in creators.values_list("pk", "sort_name", "details")}
    entries = []
    for code, (value, count) in enumerate(zip(facet.values, facet.counts().tolist(), strict=True)):
        if value.parent_id == parent_id:
            sort_name, details = filing.get(value.term_id, ("", ""))
            entries.append(
                Entry(kind, code, value.slug, value.label, sort_name or value.label, details, count)
            )
    entries.sort(key=lambda entry: filing_key(entry.filed_as))
    return entries, Alphabet(filing_key(entry.filed_as) for entry in entries)
