"""Words, as the pictures show them."""

import numpy as np
from django.utils.translation import gettext as _

from search.describing.methods import MEANING
from search.indexes.space import space_of
from search.inference import absence_note, text_vector
from search.networks.checkpoints import SIGLIP, ModelMissing
from search.signals.evidence import Evidence, Inquiry
from search.words.syntax import Wording

GOOD_MATCH = 0.10
SPREAD = 0.02
EXCLUSION_WEIGHT = 0.5


def match_pictures(inquiry: Inquiry, wording: Wording) -> Evidence:
    space = space_of(inquiry.collection, MEANING)
    try:
        wanted = text_vector(wording.sentence.lower())
        unwanted = (
            [text_vector(", ".join(term.typed.lower() for term in wording.excluded))]
            if wording.excluded
            else []
        )
    except ModelMissing:
        inquiry.notes.append(absence_note(SIGLIP))
        return Evidence.nothing(inquiry.collection)
    inquiry.note_undescribed(space)
    if not len(space):
        return Evidence.nothing(inquiry.collection)
    cosines = space.scan(lambda vectors: vectors @ wanted)
    firm = cosines >= GOOD_MATCH
    for vector in unwanted:
        against = space.scan(lambda vectors: vectors @ vector)  # noqa: B023
        cosines = cosines - EXCLUSION_WEIGHT * np.maximum(against - np.median(against), 0)
    scores = 1 / (1 + np.exp((GOOD_MATCH - cosines) / SPREAD))
    return Evidence.of_pictures(space, np.arange(len(space)), scores, firm, _("The picture shows it"))
