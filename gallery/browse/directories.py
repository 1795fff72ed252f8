"""Lists of categories, subjects and creators. They come from the facets, so hidden items leave no trace."""

from dataclasses import dataclass

import numpy as np
from django.http import HttpRequest
from numpy.typing import NDArray

from gallery.addresses import address_of
from gallery.browse.alphabet import Alphabet
from gallery.browse.covers import covers_of
from gallery.browse.links import Address, Link, Pager, paged
from gallery.cards import Preview
from gallery.changes import until_changed
from gallery.collection import Collection
from gallery.facets import facet_of

MOST_TILES, FEATURED, NAMES_PER_PAGE = 24, 6, 180
Codes = NDArray[np.int64]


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
        return address_of(self.kind, self.slug)


@dataclass(frozen=True)
class Directory:
    tiles: list[tuple[Entry, list[Preview]]]
    names: list[Entry]
    letters: list[Link]
    pager: Pager


def directory_of(
    request: HttpRequest, collection: Collection, kind: str, parent_id: int | None = None
) -> Directory:
    """Categories and short lists are all covers. A long list is an A to Z, led by its largest entries."""
    codes, alphabet = _filed(collection, kind, parent_id)
    if kind == "category" or len(codes) <= MOST_TILES:
        part, pager = paged(request, len(codes), MOST_TILES, "terms")
        return Directory(_tiles(collection, kind, codes[part]), [], [], pager)
    letter = request.GET.get("letter", "")
    chosen = codes[alphabet.having(letter)]
    part, pager = paged(request, len(chosen), NAMES_PER_PAGE, "terms")
    largest = codes[:0]
    if pager.number == 1 and len(chosen) == len(codes):
        largest = codes[np.argsort(-facet_of(collection, kind).counts()[codes], kind="stable")[:FEATURED]]
    names = _entries(collection, kind, chosen[part])
    letters = alphabet.links(Address(request.path, {}), letter)
    return Directory(_tiles(collection, kind, largest), names, letters, pager)


def _tiles(collection: Collection, kind: str, codes: Codes) -> list[tuple[Entry, list[Preview]]]:
    entries = _entries(collection, kind, codes)
    return list(zip(entries, covers_of(collection, kind, [entry.code for entry in entries]), strict=True))


def _entries(collection: Collection, kind: str, codes: Codes) -> list[Entry]:
    facet = facet_of(collection, kind)
    values = ((code, facet.values[code], int(facet.counts()[code])) for code in codes.tolist())
    return [
        Entry(kind, code, value.slug, value.label, value.sort_name or value.label, value.details, count)
        for code, value, count in values
    ]


@until_changed(entries=256)
def _filed(collection: Collection, kind: str, parent_id: int | None) -> tuple[Codes, Alphabet]:
    """The values directly under a term, from A to Z."""
    values = facet_of(collection, kind).values
    keys = {code: value.filing_key for code, value in enumerate(values) if value.parent_id == parent_id}
    codes = sorted(keys, key=keys.__getitem__)
    return np.array(codes, np.int64), Alphabet(keys[code] for code in codes)
