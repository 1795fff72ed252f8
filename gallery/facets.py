"""Narrows the collection by category, subject, creator, type, medium, place and date, and counts each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from gallery import facet_values
from gallery.changes import until_changed
from gallery.collection import Collection, Selection
from gallery.facet_values import FacetValue, Links
from gallery.mirrors.mirror import Mirror
from gallery.models import Category, Subject
from gallery.text import fold, name_key

FACET_TITLES = {
    "category": _("Category"),
    "subject": _("Subject"),
    "creator": _("Creator"),
    "type": _("Type"),
    "medium": _("Medium"),
    "place": _("Place"),
    "rights": _("Rights"),
}
TERM_FACETS = ("category", "subject", "creator")
FIELDS = {"type": "object_type", "rights": "rights_label"}
"""Every facet but those of terms is a text field of the item, named here if its name differs."""
MOST_PERIODS = 12
NARROWINGS_KEPT = 200


class Facet:
    """Which items have which values. An item also has the terms above its own, each once."""

    def __init__(self, size: int, links: Links) -> None:
        self.size = size
        self.values, self.places = links.values, links.places
        narrowest = np.int16 if len(self.values) < 2**15 else np.int32
        self.codes: NDArray[np.signedinteger] = links.codes.astype(narrowest, copy=False)
        self._narrowings: dict[tuple[int, int], list[tuple[FacetValue, int]]] = {}

    def counts(self, selection: Selection | None = None) -> NDArray[np.int64]:
        """Reads the codes of the selected items or, if those are fewer, of the others."""
        if selection is None:
            return self._totals
        if 2 * np.count_nonzero(selection) > self.size:
            return self._totals - self.counts(~selection)
        return np.bincount(self.codes.take(self._rows_of(selection)), minlength=len(self.values))

    def having(self, codes: Sequence[int]) -> Selection:
        selection = np.zeros(self.size, bool)
        for code in codes:
            selection[self.places.compress(self.codes == code)] = True
        return selection

    def named(self, name: str) -> list[int]:
        """The codes that a filter means. Accents count only where they tell values apart."""
        key, plain = name_key(name), fold(name_key(name))
        alike = [code for code, value in enumerate(self.values) if plain in value.plain_keys]
        for wanted in (key, plain):
            if exact := [code for code in alike if wanted in self.values[code].keys]:
                return exact
        return alike

    def narrowing(self, selection: Selection, most: int) -> list[tuple[FacetValue, int]]:
        """The commonest values that some selected items have but not all; in a tree, the broadest such.

        Remembered, as each page of the same results asks again.
        """
        key = hash(np.packbits(selection).tobytes()), most
        if (found := self._narrowings.get(key)) is None:
            if len(self._narrowings) >= NARROWINGS_KEPT:
                self._narrowings.clear()
            found = self._narrowings[key] = self._narrowing(selection, most)
        return found

    def _narrowing(self, selection: Selection, most: int) -> list[tuple[FacetValue, int]]:
        counts, total = self.counts(selection), np.count_nonzero(selection)
        parent_counts = np.append(counts, total)[self._parent_codes]
        useful = np.flatnonzero((counts > 0) & (counts < total) & (parent_counts == total))
        best = useful[np.argsort(-counts[useful], kind="stable")[:most]]
        return [(self.values[code], int(counts[code])) for code in best]

    @cached_property
    def code_of_term(self) -> dict[int | None, int]:
        return {value.term_id: code for code, value in enumerate(self.values)}

    @cached_property
    def _parent_codes(self) -> NDArray[np.int64]:
        parents = [self.code_of_term[value.parent_id] if value.parent_id else -1 for value in self.values]
        return np.array(parents, np.int64)

    @cached_property
    def _totals(self) -> NDArray[np.int64]:
        return np.bincount(self.codes, minlength=len(self.values))

    @cached_property
    def _starts(self) -> NDArray[np.int32]:
        """For each place, and one more, the row at which its codes begin."""
        return np.cumulative_sum(
            np.bincount(self.places, minlength=self.size), dtype=np.int32, include_initial=True
        )

    def _rows_of(self, selection: Selection) -> NDArray[np.int64]:
        places = np.flatnonzero(selection)
        ends = self._starts[1:].take(places)
        lengths = ends - self._starts.take(places)
        if lengths.max(initial=0) <= 1:
            return np.asarray(ends.compress(lengths) - 1, np.int64)
        offsets = np.repeat(ends - lengths.cumsum(), lengths)
        return np.asarray(offsets + np.arange(len(offsets)))


@dataclass(frozen=True, slots=True)
class Period:
    first: int
    last: int
    count: int


@until_changed(entries=len(FACET_TITLES))
def facet_of(collection: Collection, name: str) -> Facet:
    """Holds only the values of the items in the collection, so none betrays a hidden item."""
    match name:
        case "category":
            links = facet_values.tree_links(collection, Category, facet_values.CATEGORIES.current())
        case "subject":
            tables = facet_values.TAGGINGS.current(), *facet_values.shown_suggestions(collection.audience)
            links = facet_values.tree_links(collection, Subject, *tables)
        case "creator":
            links = facet_values.creator_links(collection)
        case _:
            links = facet_values.text_links(collection, FIELDS.get(name, name))
    return Facet(len(collection), links)


def text_mirrors() -> list[Mirror]:
    names = (name for name in FACET_TITLES if name not in TERM_FACETS)
    return [facet_values.text_mirror(FIELDS.get(name, name)) for name in names]


def narrow(
    collection: Collection, filters: Mapping[str, Sequence[str]], first: int | None, last: int | None
) -> Selection:
    """The items that have every named value, and whose dates overlap the years from first to last."""
    selection = np.ones(len(collection), bool)
    for name, wanted in filters.items():
        for value in wanted:
            facet = facet_of(collection, name)
            selection &= facet.having(facet.named(value))
    if first is not None:
        selection &= collection.latest >= first
    if last is not None:
        selection &= collection.earliest <= last
    return selection


class Dating:
    """How many of some items have each span of years."""

    def __init__(self, collection: Collection, selection: Selection) -> None:
        if selection.all():
            counts = _span_counts(collection)
        else:
            counts = np.bincount(collection.span_numbers.compress(selection), minlength=len(collection.spans))
        is_dated = (counts > 0) & ~np.isnan(collection.spans[:, 0])
        self._spans, self._counts = collection.spans[is_dated], counts[is_dated]
        self.undated = int(counts.sum() - self._counts.sum())

    def periods(self, length: int) -> list[Period]:
        """The periods of this length that the items overlap, counted as `narrow` would."""
        numbers, ends = np.unique(self._spans // length, return_inverse=True)
        begun, ended = (np.bincount(end, self._counts, len(numbers)) for end in ends.reshape(-1, 2).T)
        counts = begun.cumsum() - ended.cumsum() + ended
        return [
            Period(int(start), int(start) + length - 1, int(count))
            for start, count in zip(numbers * length, counts, strict=True)
        ]


@until_changed()
def _span_counts(collection: Collection) -> NDArray[np.int64]:
    return np.bincount(collection.span_numbers, minlength=len(collection.spans))


def narrowing_periods(collection: Collection, selection: Selection) -> list[Period]:
    """Decades, or if there are too many of those, centuries or millennia."""
    dating, total = Dating(collection, selection), np.count_nonzero(selection)
    for length in (10, 100, 1000):
        if len(found := dating.periods(length)) <= MOST_PERIODS:
            break
    return [period for period in found if period.count < total]
