"""The labels of the pattern library: as the `label` filter, and as words in the search box."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.utils.translation import gettext as _

from gallery.collection import Collection, Selection
from search.patterns.inverted import Postings, pattern_names, patterns_named, postings
from search.signals.evidence import Evidence, Inquiry
from search.vision.objects.shapes import EVERYTHING, Shape
from search.words import lookup
from search.words.syntax import Term, Wording, inflections, tokens


def label(inquiry: Inquiry) -> Evidence | None:
    """The items that have every label named, ranked by the labels' weights."""
    names = dict.fromkeys(inquiry.query.label)
    if not names:
        return None
    parts = [_having(inquiry.collection, patterns_named(name)) for name in names]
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


def _having(collection: Collection, patterns: Sequence[int], only_firm: bool = False) -> Evidence:
    """The items with any of the patterns. Each counts as its best picture for its best pattern."""
    evidence, merits = Evidence.nothing(collection), np.zeros(len(collection))
    sources: dict[int, tuple[Postings, int]] = {}
    for entries in (postings(collection, pattern) for pattern in patterns):
        scores = entries.confidences * (1 - 0.5 / (1 + entries.weights))
        merit = scores + entries.is_firm
        for row in np.flatnonzero(entries.is_firm | (not only_firm)).tolist():
            if merit[row] > merits[place := int(entries.places[row])]:
                merits[place], sources[place] = merit[row], (entries, row)
                evidence.scores[place], evidence.firm[place] = scores[row], entries.is_firm[row]
    for place, (entries, row) in sources.items():
        evidence.reached[place], evidence.pictures[place] = True, entries.pictures[row]
        if (box := tuple(entries.boxes[row].tolist())) != EVERYTHING:
            evidence.outlines[place] = list(Shape(box).corners)
    evidence.reasons = lambda place: [_reason(*sources[place])] if place in sources else []
    return evidence


def _reason(entries: Postings, row: int) -> str:
    if entries.is_curators[row]:
        return _("Labelled: {name}").format(name=entries.name)
    reason = _("Labelled by the machine: {name} ({confidence:.0%} sure)")
    return reason.format(name=entries.name, confidence=entries.confidences[row])


def _reasons(parts: Sequence[Evidence], place: int) -> list[str]:
    return list(dict.fromkeys(reason for part in parts for reason in part.reasons(place)))
