"""Narrows the collection by category, subject, creator, type, medium, place and date, and counts each."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from gallery.changes import until_changed
from gallery.collection import Collection, Places, Selection
from gallery.models import Attribution, Category, Creator, Subject, SubjectLabel, Suggestion, Tagging
from gallery.text import fold, name_key
from gallery.trees import Tree, tree_of

FACET_TITLES = {
    "category": _("Category"),
    "subject": _("Subject"),
    "creator": _("Creator"),
    "type": _("Type"),
    "medium": _("Medium"),
    "place": _("Place"),
}
MOST_PERIODS = 12


@dataclass(frozen=True, slots=True)
class FacetValue:
    label: str
    value: str
    """What a filter takes to choose this one: its label, or more where that has a namesake."""
    term_id: int = 0
    slug: str = ""
    parent_id: int | None = None
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Facet:
    """Which items have which values. An item also has the terms above its own, each once."""

    size: int
    values: Sequence[FacetValue]
    places: Places
    codes: NDArray[np.int64]
    """For each of `places`, an index into `values`."""

    def counts(self, selection: Selection | None = None) -> NDArray[np.int64]:
        codes = self.codes if selection is None else self.codes[selection[self.places]]
        return np.bincount(codes, minlength=len(self.values))

    def having(self, codes: Sequence[int]) -> Selection:
        selection = np.zeros(self.size, bool)
        selection[self.places[np.isin(self.codes, codes)]] = True
        return selection

    def named(self, name: str) -> list[int]:
        """The codes that a filter means. Accents count only where they tell values apart."""
        return self._by_name.get(name_key(name)) or self._by_name.get(fold(name_key(name)), [])

    def narrowing(self, selection: Selection, most: int) -> list[tuple[FacetValue, int]]:
        """The commonest values that some selected items have but not all; in a tree, the broadest such."""
        counts, total = self.counts(selection), int(selection.sum())
        parent_counts = np.append(counts, total)[self._parent_codes]
        useful = np.flatnonzero((counts > 0) & (counts < total) & (parent_counts == total))
        best = useful[np.argsort(-counts[useful], kind="stable")[:most]]
        return [(self.values[code], int(counts[code])) for code in best]

    @cached_property
    def code_of_term(self) -> dict[int | None, int]:
        return {value.term_id: code for code, value in enumerate(self.values)}

    @cached_property
    def _parent_codes(self) -> NDArray[np.int64]:
        return np.array([self.code_of_term.get(value.parent_id, -1) for value in self.values], np.int64)

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        exact: dict[str, list[int]] = {}
        plain: dict[str, list[int]] = {}
        for code, value in enumerate(self.values):
            for name in {name_key(name) for name in (value.label, value.value, *value.synonyms)}:
                exact.setdefault(name, []).append(code)
                plain.setdefault(fold(name), []).append(code)
        return plain | exact


@dataclass(frozen=True, slots=True)
class Period:
    first: int
    last: int
    count: int


@until_changed(entries=2 * len(FACET_TITLES))
def facet_of(collection: Collection, name: str) -> Facet:
    """Holds only the values of the items in the collection, so none betrays a hidden item."""
    match name:
        case "category":
            links = collection.items.exclude(category=None).values_list("pk", "category_id")
            return _tree_facet(collection, links, tree_of(Category), {})
        case "subject":
            suggestions = Suggestion.objects.shown_to(collection.audience)
            return subject_facet(collection, suggestions.values_list("item_id", "subject_id"))
        case "creator":
            return _creator_facet(collection)
        case _:
            return _text_facet(collection, "object_type" if name == "type" else name)


def subject_facet(collection: Collection, suggested: Iterable[tuple[int, int]]) -> Facet:
    """By the records' own subjects, and these further pairs of item and subject."""
    synonyms: dict[int, tuple[str, ...]] = {}
    for subject_id, text in SubjectLabel.objects.values_list("subject_id", "text"):
        synonyms[subject_id] = (*synonyms.get(subject_id, ()), text)
    links = [*Tagging.objects.values_list("item_id", "subject_id"), *suggested]
    return _tree_facet(collection, links, tree_of(Subject), synonyms)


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


def periods(collection: Collection, selection: Selection, length: int) -> list[Period]:
    """The periods of this length that the selected items overlap, counted as `narrow` would."""
    dated = selection & ~np.isnan(collection.earliest)
    earliest, latest = np.sort(collection.earliest[dated]), np.sort(collection.latest[dated])
    starts = np.unique(np.concatenate([earliest, latest]) // length) * length
    counts = np.searchsorted(earliest, starts + length) - np.searchsorted(latest, starts)
    return [
        Period(int(start), int(start) + length - 1, int(n)) for start, n in zip(starts, counts, strict=True)
    ]


def narrowing_periods(collection: Collection, selection: Selection) -> list[Period]:
    """Decades, or if there are too many of those, centuries or millennia."""
    for length in (10, 100, 1000):
        if len(found := periods(collection, selection, length)) <= MOST_PERIODS:
            break
    return [period for period in found if period.count < selection.sum()]


def _visible(collection: Collection, links: Iterable[tuple[int, int | None]]) -> list[tuple[int, int]]:
    item_ids, term_ids = np.array(list(links), np.int64).reshape(-1, 2).T
    places = collection.places_of(item_ids)
    return list(zip(places[places >= 0].tolist(), term_ids[places >= 0].tolist(), strict=True))


def _facet(
    collection: Collection, values: Mapping[int, FacetValue], pairs: Iterable[tuple[int, int]]
) -> Facet:
    code_of = {key: code for code, key in enumerate(values)}
    coded = [(place, code_of[key]) for place, key in pairs if key in code_of]
    places, codes = np.array(coded, np.int64).reshape(-1, 2).T
    return Facet(len(collection), list(values.values()), places, codes)


def _tree_facet(
    collection: Collection,
    links: Iterable[tuple[int, int | None]],
    tree: Tree,
    synonyms: Mapping[int, tuple[str, ...]],
) -> Facet:
    pairs = _visible(collection, links)
    lineages = {term_id: tree.lineage(term_id) for term_id in sorted({term_id for _, term_id in pairs})}
    nodes = {node.id: node for lineage in lineages.values() for node in lineage}
    namesakes = Counter(name_key(node.name) for node in nodes.values())
    values = {}
    for node in nodes.values():
        names = [above.name for above in tree.lineage(node.id)]
        value = node.name if namesakes[name_key(node.name)] == 1 else "/" + "/".join(names)
        others = (" > ".join(names), "/".join(names), *synonyms.get(node.id, ()))
        values[node.id] = FacetValue(node.name, value, node.id, node.slug, node.parent_id, others)
    return _facet(collection, values, {(place, node.id) for place, term in pairs for node in lineages[term]})


def _creator_facet(collection: Collection) -> Facet:
    pairs = _visible(collection, Attribution.objects.values_list("item_id", "creator_id"))
    used = {creator_id for _, creator_id in pairs}
    creators = [creator for creator in Creator.objects.order_by("pk") if creator.pk in used]
    namesakes = Counter(creator.key for creator in creators)
    values = {}
    for creator in creators:
        in_full = f"{creator.name} ({creator.details})" if creator.details else creator.name
        label = creator.name if namesakes[creator.key] == 1 else in_full
        values[creator.pk] = FacetValue(label, label, creator.pk, creator.slug, None, (creator.name, in_full))
    return _facet(collection, values, pairs)


def _text_facet(collection: Collection, field: str) -> Facet:
    rows = list(collection.items.exclude(**{field: ""}).order_by("sequence").values_list("pk", field))
    keys = {text: name_key(text) for text in dict.fromkeys(text for _, text in rows)}
    numbers: dict[str, int] = {}
    values: dict[int, FacetValue] = {}
    for text, key in keys.items():
        values.setdefault(numbers.setdefault(key, len(numbers)), FacetValue(text, text))
    return _facet(collection, values, _visible(collection, ((pk, numbers[keys[text]]) for pk, text in rows)))
