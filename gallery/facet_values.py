"""Which visible items have which categories, subjects, creators and other values."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from django.utils.functional import cached_property
from numpy.typing import NDArray

from gallery.audience import Audience
from gallery.changes import terms_stamp, until_changed
from gallery.collection import Collection
from gallery.mirrors.mirror import Mirror
from gallery.mirrors.tables import Table
from gallery.models import (
    Attribution,
    Category,
    Item,
    Subject,
    SubjectLabel,
    Suggestion,
    SuggestionPolicy,
    Tagging,
)
from gallery.text import filing_key, fold, name_key
from gallery.trees import tree_of

Numbers = NDArray[np.int32]


@dataclass(frozen=True)
class FacetValue:
    label: str
    value: str
    """What a filter takes to choose this one: its label, or more where that has a namesake."""
    term_id: int = 0
    slug: str = ""
    parent_id: int | None = None
    synonyms: tuple[str, ...] = ()
    sort_name: str = ""
    details: str = ""

    @cached_property
    def key(self) -> str:
        return name_key(self.label)

    @cached_property
    def filing_key(self) -> str:
        return filing_key(self.sort_name or self.label)

    @property
    def keys(self) -> set[str]:
        return {name_key(name) for name in (self.label, self.value, *self.synonyms)}

    @cached_property
    def plain_keys(self) -> tuple[str, ...]:
        return tuple(map(fold, self.keys))


class Links(NamedTuple):
    """Pairs of an item's place and an index into the values, each pair once, in the order of the places."""

    values: list[FacetValue]
    places: Numbers
    codes: Numbers


CATEGORIES = Mirror(
    "categories",
    {"pk": np.int32, "term": np.int32},
    lambda: Item.objects.exclude(category=None).values_list("pk", "category_id"),
)
TAGGINGS = Mirror(
    "taggings",
    {"item_id": np.int32, "term": np.int32},
    lambda: Tagging.objects.order_by().values_list("item_id", "subject_id"),
)
SUGGESTIONS = Mirror(
    "suggestions",
    {"item_id": np.int32, "term": np.int32},
    lambda: Suggestion.objects.shown_to(Audience.CURATOR).values_list("item_id", "subject_id"),
    basis=lambda: (SuggestionPolicy.get().includes_catalogued, sorted(Subject.blocked_ids())),
)
CREATOR_FIELDS = [f"creator__{name}" for name in ("id", "name", "slug", "sort_name", "details")]
CREATORS = Mirror(
    "creators",
    {"item_id": np.int32, "entry": np.int32},
    lambda: Attribution.objects.values_list("item_id", *CREATOR_FIELDS),
)


@cache
def text_mirror(field: str) -> Mirror:
    columns = {"pk": np.int32, "entry": np.int32}
    return Mirror(field, columns, lambda: Item.objects.exclude(**{field: ""}).values_list("pk", field))


def shown_suggestions(audience: Audience) -> list[Table]:
    """Their table, unless they are held back."""
    return [] if SuggestionPolicy.get().holds_back_from(audience) else [SUGGESTIONS.current()]


def tree_links(collection: Collection, kind: type[Category] | type[Subject], *tables: Table) -> Links:
    """An item also has the terms above its own."""
    places, terms = map(np.concatenate, zip(*(_visible(collection, table) for table in tables), strict=True))
    used = np.flatnonzero(np.bincount(terms))
    values, lineages = _tree_values(kind, tuple(used.tolist()))
    row_of_term = np.zeros(used.max(initial=0) + 1, np.int32)
    row_of_term[used] = np.arange(len(used))
    rows, levels = row_of_term.take(terms), [np.empty(0, np.int64)]
    # A pair is one number, place above code, so that a plain sort orders the pairs and finds the repeats.
    for level in lineages.T:
        codes = level.take(rows)
        if not (is_there := codes >= 0).all():
            rows, places, codes = (column.compress(is_there) for column in (rows, places, codes))
        levels.append(places.astype(np.int64) << 32 | codes)
    pairs = np.concatenate(levels)
    levels.clear()
    pairs.sort()
    is_new = np.ones(len(pairs), bool)
    is_new[1:] = pairs[1:] != pairs[:-1]
    pairs = pairs[is_new]
    return Links(values, (pairs >> 32).astype(np.int32), pairs.astype(np.int32))


def creator_links(collection: Collection) -> Links:
    """Namesakes are told apart by their details."""
    links = _entry_links(collection, CREATORS.current(), _creator, _creator_id)
    namesakes = Counter(value.key for value in links.values)
    for code, value in enumerate(links.values):
        if namesakes[value.key] > 1:
            links.values[code] = replace(value, label=value.synonyms[-1], value=value.synonyms[-1])
    return links


def text_links(collection: Collection, field: str) -> Links:
    """Spellings that differ only in case or spacing are one value, shown as its first item has it."""
    return _entry_links(collection, text_mirror(field).current(), _text, _text_id)


def _visible(collection: Collection, table: Table) -> tuple[Numbers, Numbers]:
    item_ids, numbers = table.columns.values()
    places = collection.places_of(item_ids).astype(np.int32)
    is_visible = places >= 0
    return places[is_visible], numbers[is_visible]


def _entry_links(
    collection: Collection, table: Table, value_of: Callable[..., FacetValue], id_of: Callable[..., int]
) -> Links:
    """Values come in the order of their first items, which owes nothing to the order of the entries."""
    places, entries = _visible(collection, table)
    order = np.argsort(places, kind="stable")
    places, entries = places.take(order), entries.take(order)
    values, ids = table.entries.each(value_of, object), table.entries.each(id_of, np.int64)
    first_rows = np.full(len(values), len(entries))
    np.minimum.at(first_rows, entries, np.arange(len(entries)))
    used = entries[np.sort(first_rows[first_rows < len(entries)])]
    _, firsts, groups = np.unique(ids[used], return_index=True, return_inverse=True)
    codes = np.zeros(len(values), np.int32)
    codes[used] = np.argsort(np.argsort(firsts))[groups]
    return Links(values[used[np.sort(firsts)]].tolist(), places, codes.take(entries))


def _text(text: str) -> FacetValue:
    return FacetValue(text, text)


def _text_id(text: str) -> int:
    return hash(name_key(text))


def _creator(pk: int, name: str, slug: str, sort_name: str, details: str) -> FacetValue:
    in_full = f"{name} ({details})" if details else name
    return FacetValue(name, name, pk, slug, None, (name, in_full), sort_name, details)


def _creator_id(pk: int, *names: str) -> int:
    return pk


@until_changed(entries=6, stamp=terms_stamp)
def _tree_values(
    kind: type[Category] | type[Subject], used: tuple[int, ...]
) -> tuple[list[FacetValue], Numbers]:
    """The terms in use and those above them. Also, for each one in use, the codes of its lineage, then -1."""
    tree, synonyms = tree_of(kind), defaultdict(list)
    if kind is Subject:
        for subject_id, text in SubjectLabel.objects.order_by("pk").values_list("subject_id", "text"):
            synonyms[subject_id].append(text)
    lineages = [tree.lineage(term_id) for term_id in used]
    nodes = {node.id: node for lineage in lineages for node in lineage}
    namesakes = Counter(name_key(node.name) for node in nodes.values())
    values = []
    for node in nodes.values():
        names = [above.name for above in tree.lineage(node.id)]
        value = node.name if namesakes[name_key(node.name)] == 1 else "/" + "/".join(names)
        others = (" > ".join(names), "/".join(names), *synonyms[node.id])
        values.append(FacetValue(node.name, value, node.id, node.slug, node.parent_id, others))
    code_of = {term_id: code for code, term_id in enumerate(nodes)}
    codes = np.full((len(used), max(map(len, lineages), default=0)), -1, np.int32)
    for row, lineage in zip(codes, lineages, strict=True):
        row[: len(lineage)] = [code_of[node.id] for node in lineage]
    return values, codes
