"""Words, as the catalogue's records hold them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from numpy.typing import NDArray

from gallery.collection import Collection
from search.networks import siglip
from search.networks.checkpoints import SIGLIP, ModelMissing
from search.signals.evidence import Evidence, Inquiry
from search.words import lookup
from search.words.spelling import correction
from search.words.syntax import Term, Wording

# How much a word counts in each column, the most first, and what to call the column.
COLUMNS = {
    "title": (1.0, gettext_lazy("Title")),
    "number": (1.0, gettext_lazy("Inventory number")),
    "creator": (0.95, gettext_lazy("Creator")),
    "subject": (0.9, gettext_lazy("Subject")),
    "details": (0.7, gettext_lazy("Record")),
    "description": (0.55, gettext_lazy("Description")),
}
WEIGHTS = np.array([0, *(weight for weight, _title in COLUMNS.values())], np.float32)
TITLES = [title for _weight, title in COLUMNS.values()]
MOST_CORRECTIONS = 3


@dataclass
class Found:
    term: Term
    columns: NDArray[np.uint8]
    """For each item, the best column that holds the term, counted from 1. It is 0 if none does."""

    @classmethod
    def of(cls, collection: Collection, term: Term) -> Self:
        holders = lookup.by_column(collection, lookup.term_expression(term))
        columns = np.zeros(len(collection), np.uint8)
        for number, column in reversed(list(enumerate(COLUMNS, 1))):
            columns[holders[column]] = number
        return cls(term, columns)


def match_records(inquiry: Inquiry, wording: Wording) -> Evidence:
    """A record with every term is firm. One with only some scores by how rare those are."""
    collection, evidence = inquiry.collection, Evidence.nothing(inquiry.collection)
    if not wording.terms:
        return evidence
    found = _find_terms(inquiry, wording.terms)
    for entry in found:
        evidence.reached |= entry.columns > 0
    reached = np.flatnonzero(evidence.reached)
    strength, share, held = np.zeros((3, len(reached)), np.float32)
    total = 0.0
    for entry in found:
        weights = WEIGHTS.take(entry.columns.take(reached))
        rarity = np.log1p(len(collection) / max(int(np.count_nonzero(entry.columns)), 1), dtype=np.float32)
        strength += rarity * weights
        share += rarity * (weights > 0)
        held += weights > 0
        total += rarity
    evidence.scores[reached] = strength * share / max(total, 1e-9) ** 2
    evidence.firm[reached] = evidence.listed[reached] = held == len(found)
    evidence.reasons = lambda place: _reasons(found, place)
    return evidence


def _find_terms(inquiry: Inquiry, terms: tuple[Term, ...]) -> list[Found]:
    collection, found, corrected = inquiry.collection, [], 0
    for term in terms:
        entry = Found.of(collection, term)
        if not entry.columns.any() and corrected < MOST_CORRECTIONS and (word := _meant(collection, term)):
            inquiry.notes.append(
                _("No record has “{typed}”, so the catalogue was searched for “{word}”.").format(
                    typed=term.typed, word=word
                )
            )
            entry, corrected = Found.of(collection, Term(word, (word,))), corrected + 1
        found.append(entry)
    return found


def _meant(collection: Collection, term: Term) -> str | None:
    if term.is_quoted or len(term.phrase) > 1 or _is_real_word(term.typed.strip(".,;:!?()")):
        return None
    return correction(collection, term.phrase[0])


def _is_real_word(word: str) -> bool:
    """A real word that the catalogue lacks is meant as it stands: “horse” is no slip for “house”."""
    try:
        return SIGLIP.is_present() and siglip.is_word(word)
    except ModelMissing:
        return False


def _reasons(found: list[Found], place: int) -> list[str]:
    words = defaultdict(list)
    for entry in found:
        if column := entry.columns[place]:
            words[TITLES[column - 1]].append(entry.term.typed)
    return [f"{title}: {', '.join(typed)}" for title, typed in words.items()]
