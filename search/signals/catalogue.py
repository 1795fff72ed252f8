"""Words, as the catalogue's records hold them."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gallery.collection import Collection, Places
from search.networks import siglip
from search.networks.checkpoints import SIGLIP, ModelMissing
from search.signals.evidence import Evidence, Inquiry
from search.vision.arrays import Floats
from search.words import lookup
from search.words.spelling import correction
from search.words.syntax import Term, Wording

# How much a word counts in each column, and what to call the column.
COLUMNS = {
    "title": (1.0, gettext_lazy("Title")),
    "number": (1.0, gettext_lazy("Inventory number")),
    "creator": (0.95, gettext_lazy("Creator")),
    "subject": (0.9, gettext_lazy("Subject")),
    "details": (0.7, gettext_lazy("Record")),
    "description": (0.55, gettext_lazy("Description")),
}
MOST_CORRECTIONS = 3


@dataclass
class Found:
    term: Term
    columns: dict[str, Places]

    def weights(self, collection: Collection) -> Floats:
        """How much the term counts for each item: as much as in the best column that holds it."""
        weights = np.zeros(len(collection), np.float32)
        for column in sorted(self.columns, key=lambda column: COLUMNS[column][0]):
            weights[self.columns[column]] = COLUMNS[column][0]
        return weights


def match_records(inquiry: Inquiry, wording: Wording) -> Evidence:
    """A record with every term is firm. One with only some scores by how rare those are."""
    collection, evidence = inquiry.collection, Evidence.nothing(inquiry.collection)
    if not wording.terms:
        return evidence
    found = _find_terms(inquiry, wording.terms)
    for entry in found:
        for places in entry.columns.values():
            evidence.reached[places] = True
    reached = np.flatnonzero(evidence.reached)
    strength, share, held = np.zeros((3, len(reached)))
    total = 0.0
    for entry in found:
        weights = entry.weights(collection)[reached]
        rarity = np.log1p(len(collection) / max(int(np.count_nonzero(weights)), 1))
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
    anywhere = lookup.matching(collection, [lookup.term_expression(term) for term in terms])
    for term, places in zip(terms, anywhere, strict=True):
        is_held = len(places) > 0
        if not is_held and corrected < MOST_CORRECTIONS and (word := _meant(collection, term)):
            inquiry.notes.append(
                _("No record has “{typed}”, so the catalogue was searched for “{word}”.").format(
                    typed=term.typed, word=word
                )
            )
            term, is_held, corrected = Term(word, (word,)), True, corrected + 1
        found.append(
            Found(term, lookup.by_column(collection, lookup.term_expression(term)) if is_held else {})
        )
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
        if column := next((name for name, places in entry.columns.items() if place in places), None):
            words[column].append(entry.term.typed)
    return [f"{COLUMNS[column][1]}: {', '.join(typed)}" for column, typed in words.items()]
