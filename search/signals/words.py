"""The search box: the catalogue and the pictures together, with an exact title or number first."""

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gallery.collection import Selection
from search.signals.catalogue import match_records
from search.signals.depiction import match_pictures
from search.signals.evidence import Evidence, Inquiry
from search.signals.label import labelled_with, match_labels
from search.words import lookup
from search.words.syntax import Wording, parse

# A match in the title outweighs the picture, and a clear picture outweighs a word in the description.
RECORD_WEIGHT, PICTURE_WEIGHT = 0.5, 0.4
EXACT = {
    "number": (0.97, gettext_lazy("Exact inventory number")),
    "title": (0.94, gettext_lazy("Exact title")),
    "file": (0.91, gettext_lazy("Exact file name")),
}
EXACT_PUNCTUATION, EXACT_PICTURE_WEIGHT = 0.02, 0.01


def words(inquiry: Inquiry) -> Evidence | None:
    if not inquiry.query.q:
        return None
    collection, wording = inquiry.collection, parse(inquiry.query.q)
    records = _with_labels(match_records(inquiry, wording), match_labels(inquiry, wording))
    pictures = match_pictures(inquiry, wording) if wording.sentence else Evidence.nothing(collection)
    only_excludes = bool(wording.excluded) and not wording.sentence
    obeying, names = _obeying(inquiry, wording), lookup.exact_names(collection, inquiry.query.q)

    def with_records(pictures: Evidence) -> Evidence:
        evidence = Evidence(
            scores=RECORD_WEIGHT * records.scores + PICTURE_WEIGHT * pictures.scores,
            reached=(records.reached | pictures.reached | only_excludes) & obeying,
            firm=records.firm | pictures.firm | only_excludes,
            listed=records.listed | only_excludes,
            pictures=pictures.pictures,
            reasons=lambda place: (
                ([str(exact[place])] if place in exact else records.reasons(place)) + pictures.reasons(place)
            ),
        )
        by_record = np.flatnonzero(records.firm & ~pictures.firm)
        evidence.pictures[by_record] = records.pictures[by_record]
        exact: dict[int, object] = {}
        for place, kind, to_the_letter in names:
            least, reason = EXACT[kind]
            score = least + EXACT_PUNCTUATION * to_the_letter + EXACT_PICTURE_WEIGHT * pictures.scores[place]
            # "ship -storm" is not the title "Ship, storm", but a title may itself hold a dash.
            if (to_the_letter or not wording.excluded) and score > evidence.scores[place]:
                evidence.scores[place], exact[place] = score, reason
                evidence.reached[place] = evidence.firm[place] = evidence.listed[place] = True
        return evidence

    return pictures.then(with_records)


def _with_labels(records: Evidence, labels: Evidence) -> Evidence:
    if not labels.reached.any():
        return records
    return Evidence(
        scores=np.maximum(records.scores, labels.scores),
        reached=records.reached | labels.reached,
        firm=records.firm | labels.firm,
        listed=records.listed | labels.listed,
        pictures=labels.pictures,
        reasons=lambda place: records.reasons(place) + labels.reasons(place),
    )


def _obeying(inquiry: Inquiry, wording: Wording) -> Selection:
    """The items whose record or labels hold every quoted phrase, and nothing that was excluded."""
    collection = inquiry.collection
    obeying = np.ones(len(collection), bool)
    for places in lookup.matching(collection, [lookup.term_expression(term) for term in wording.excluded]):
        obeying[places] = False
    for term in wording.excluded:
        obeying &= ~labelled_with(collection, term)
    phrases = [term for term in wording.terms if term.is_quoted]
    for term, places in zip(
        phrases, lookup.matching(collection, [*map(lookup.term_expression, phrases)]), strict=True
    ):
        holding = collection.select(collection.item_ids[places]) | labelled_with(collection, term)
        obeying &= holding
        if not holding.any():
            note = _("No record has the phrase “{phrase}”. Leave out the quotes to search the pictures too.")
            inquiry.notes.append(note.format(phrase=term.typed))
    return obeying
