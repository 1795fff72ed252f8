"""The labels of the pattern library: as the `label` filter, and as words in the search box."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from django.utils.translation import gettext as _

from gallery.changes import until_changed
from gallery.collection import Collection, Selection
from search.patterns.inverted import pattern_names, patterns_named, postings
from search.patterns.shown import BOX, Labels, best_of_each, labels_of
from search.signals.evidence import Evidence, Inquiry, Outline
from search.vision.objects.shapes import EVERYTHING, Shape
from search.words import lookup
from search.words.syntax import Term, Wording, inflections, tokens


def label(inquiry: Inquiry) -> Evidence | None:
    """The items that have every label named, ranked by the labels' weights."""
    names = dict.fromkeys(inquiry.query.label)
    if not names:
        return None
    parts = [_having(inquiry.collection, patterns_named(name)) for name in names]
    if len(parts) == 1:
        return replace(parts[0], listed=parts[0].reached)
    reached = np.all([part.reached for part in parts], axis=0)
    return replace(
        parts[0],
        scores=np.prod([part.scores ** (1 / len(parts)) for part in parts], axis=0),
        reached=reached,
        listed=reached,
        firm=np.all([part.firm for part in parts], axis=0),
        reasons=lambda place: _reasons(parts, place),
    )


def as_filter(labelled: Evidence) -> Evidence:
    """Beside words or an example, labels choose the items and leave the order to those."""
    return replace(
        labelled, scores=np.ones_like(labelled.scores), listed=np.zeros_like(labelled.listed), outlines={}
    )


def match_labels(inquiry: Inquiry, wording: Wording) -> Evidence:
    """Firm when labels hold some of the words, and the record holds the rest."""
    collection, evidence = inquiry.collection, Evidence.nothing(inquiry.collection)
    patterns = {term: found for term in wording.terms if (found := _patterns_with(term))}
    if not patterns:
        return evidence
    parts = {term: _having(collection, found, only_firm=True) for term, found in patterns.items()}
    evidence.reached = np.any([part.reached for part in parts.values()], axis=0)
    evidence.firm = evidence.listed = evidence.reached.copy()
    recorded = lookup.matching(collection, [*map(lookup.term_expression, wording.terms)])
    for term, places in zip(wording.terms, recorded, strict=True):
        is_held = collection.select(collection.item_ids[places])
        if part := parts.get(term):
            is_held |= part.reached
            evidence.scores += part.scores / len(wording.terms)
            evidence.pictures = np.where(evidence.pictures, evidence.pictures, part.pictures)
        evidence.firm &= is_held
    evidence.reasons = lambda place: _reasons([*parts.values()], place)
    return evidence


def labelled_with(collection: Collection, term: Term) -> Selection:
    return _having(collection, _patterns_with(term), only_firm=True).reached


def _patterns_with(term: Term) -> list[int]:
    """Those with a name that holds the term, in the singular or the plural."""
    *first, last = term.phrase
    forms = [f" {' '.join([*first, form])} " for form in inflections(last)]
    return [
        pk
        for pk, names in pattern_names().items()
        if any(form in f" {' '.join(tokens(name))} " for name in names for form in forms)
    ]


class Holders(Mapping[int, Outline]):
    """The items with any of some patterns. Each counts as its best picture for its best pattern.

    As a mapping, it gives the outline of that label for an item's place.
    """

    def __init__(self, labels: Labels, patterns: Sequence[int], only_firm: bool) -> None:
        lists = [postings(labels, pattern) for pattern in patterns]
        rows = np.concatenate([entries.rows for entries in lists])
        weights = np.concatenate([entries.weights for entries in lists])
        scores = labels.column("confidence", rows) * (1 - 0.5 / (1 + weights))
        is_firm, places = labels.column("is_firm", rows), labels.places(rows)
        best = best_of_each(places, scores + is_firm)
        best = best[is_firm[best] | (not only_firm)]
        best = best[np.argsort(places[best], kind="stable")]
        self.places, self.scores, self.is_firm = places[best], scores[best], is_firm[best]
        self.pictures = labels.column("picture_id", rows[best])
        self._rows, self._table, self._patterns = rows[best], labels.table, labels.patterns
        self._is_curators = np.concatenate([entries.is_curators for entries in lists])[best]

    def __getitem__(self, place: int) -> Outline:
        if (entry := self._entry(place)) is None:
            raise KeyError(place)
        x, y, width, height = (float(self._table[side][self._rows[entry]]) for side in BOX)
        return [] if (x, y, width, height) == EVERYTHING else list(Shape((x, y, width, height)).corners)

    def __iter__(self) -> Iterator[int]:
        return map(int, self.places)

    def __len__(self) -> int:
        return len(self.places)

    def reasons(self, place: int) -> list[str]:
        if (entry := self._entry(place)) is None:
            return []
        row = self._rows[entry]
        name = self._patterns[self._table["pattern"][row]].name
        if self._is_curators[entry]:
            return [_("Labelled: {name}").format(name=name)]
        reason = _("Labelled by the machine: {name} ({confidence:.0%} sure)")
        return [reason.format(name=name, confidence=self._table["confidence"][row])]

    def _entry(self, place: int) -> int | None:
        entry = int(np.searchsorted(self.places, place))
        return entry if place in self.places[entry : entry + 1] else None


_holders = until_changed(entries=16)(Holders)


def _having(collection: Collection, patterns: Sequence[int], only_firm: bool = False) -> Evidence:
    evidence, labels = Evidence.nothing(collection), labels_of(collection)
    if known := tuple(pattern for pattern in patterns if pattern in labels.patterns):
        found = _holders(labels, known, only_firm)
        evidence.reached[found.places], evidence.firm[found.places] = True, found.is_firm
        evidence.scores[found.places], evidence.pictures[found.places] = found.scores, found.pictures
        evidence.outlines, evidence.reasons = found, found.reasons
    return evidence


def _reasons(parts: Sequence[Evidence], place: int) -> list[str]:
    return list(dict.fromkeys(reason for part in parts for reason in part.reasons(place)))
