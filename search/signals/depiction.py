"""Words, as the pictures show them."""

from collections.abc import Callable

import numpy as np
from django.utils.translation import gettext as _

from gallery.collection import Selection
from search.describing.methods import COMMONNESS, MEANING
from search.indexes.space import space_of
from search.inference import absence_note, text_vector
from search.networks import siglip
from search.networks.checkpoints import SIGLIP, ModelMissing
from search.signals.evidence import Evidence, Inquiry
from search.vision.arrays import Floats, Indices, highest
from search.vision.depiction import depiction
from search.words.syntax import Wording

# Whatever the filters, the best picture of all decides which are firm. It is sought among so many.
CONTENDERS = 1000
# An article also lifts what the pictures do not show, by about this share.
ARTICLE_DISCOUNT = 0.97


def match_pictures(inquiry: Inquiry, wording: Wording) -> Evidence:
    collection, excluded = inquiry.collection, ", ".join(term.typed for term in wording.excluded)
    try:
        wanted = _meaning(wording.sentence.lower())
        unwanted = text_vector(excluded.lower()) if excluded else None
    except ModelMissing:
        inquiry.notes.append(absence_note(SIGLIP))
        return Evidence.nothing(collection)
    space, commonness = space_of(collection, MEANING), space_of(collection, COMMONNESS)
    inquiry.note_undescribed(space)
    if not len(space):
        return Evidence.nothing(collection)
    usual = 0 if unwanted is None else np.median(space.scan(_products(unwanted), space.spread))

    def evidence_of(members: Indices) -> Evidence:
        cosines = space.scan(_products(wanted), members)
        excess = None if unwanted is None else space.scan(_products(unwanted), members) - usual
        scores, firm = depiction(
            cosines, commonness.values_of(space.picture_ids[members]), excess, len(space)
        )
        return Evidence.of_pictures(space, members, scores, firm, _("The picture shows it"))

    if not space.is_vast:
        return evidence_of(np.arange(len(space)))
    cosines = space.guess_products(wanted)
    contenders = collection.picture_places[highest(cosines, CONTENDERS)]

    def judge(items: Selection) -> Evidence:
        items = items.copy()
        items[contenders] = True
        return evidence_of(space.members_in(items))

    excess = None if unwanted is None else space.guess_products(unwanted) - usual
    scores, firm = depiction(cosines, commonness.values_of(collection.picture_ids), excess, len(space))
    guess = Evidence.guessed(collection, scores, judge)
    guess.firm[contenders] = guess.firm[collection.picture_places[firm]] = True
    return guess


def _meaning(text: str) -> Floats:
    """SigLIP learned from captions, so “a ship” lies nearer to pictures of ships than “ship” does."""
    if text.isascii() and text.isalpha() and SIGLIP.is_present() and siglip.is_word(text):
        return ARTICLE_DISCOUNT * text_vector(f"a {text}")
    return text_vector(text)


def _products(text: Floats) -> Callable[[Floats], Floats]:
    return lambda vectors: vectors @ text
