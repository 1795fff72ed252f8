"""Words, as the pictures show them."""

import numpy as np
from django.utils.translation import gettext as _

from search.describing.methods import COMMONNESS, MEANING
from search.indexes.space import space_of
from search.inference import absence_note, text_vector
from search.networks.checkpoints import SIGLIP, ModelMissing
from search.signals.evidence import Evidence, Inquiry
from search.vision.depiction import depiction
from search.words.syntax import Wording


def match_pictures(inquiry: Inquiry, wording: Wording) -> Evidence:
    excluded = ", ".join(term.typed for term in wording.excluded)
    try:
        texts = np.column_stack([text_vector(text.lower()) for text in (wording.sentence, excluded) if text])
    except ModelMissing:
        inquiry.notes.append(absence_note(SIGLIP))
        return Evidence.nothing(inquiry.collection)
    space = space_of(inquiry.collection, MEANING)
    inquiry.note_undescribed(space)
    if not len(space):
        return Evidence.nothing(inquiry.collection)
    wanted, *unwanted = space.scan(lambda vectors: vectors @ texts).T
    commonness = space_of(inquiry.collection, COMMONNESS).values_of(space.picture_ids)
    scores, firm = depiction(wanted, commonness, *unwanted)
    return Evidence.of_pictures(space, np.arange(len(space)), scores, firm, _("The picture shows it"))
