"""Colours, each with the share of the picture that it should fill."""

import numpy as np
from django.utils.translation import gettext as _

from search.describing.methods import COLOURS
from search.indexes.space import space_of
from search.signals.evidence import Evidence, Inquiry

# Beside words or an example, a fair amount of the colour is enough: the other part decides the order.
IN_COMPANY = 0.35


def colour(inquiry: Inquiry) -> Evidence | None:
    query = inquiry.query
    if not query.colour:
        return None
    from search.vision.colour.search import Wanted, match_colours

    wanted = [Wanted(*entry) for entry in query.colours]
    space = space_of(inquiry.collection, COLOURS)
    inquiry.note_undescribed(space)
    if not len(space):
        return Evidence.nothing(inquiry.collection)
    scores, firm = space.scan(lambda signatures: np.column_stack(match_colours(signatures, wanted))).T
    if query.q or query.like or inquiry.upload is not None:
        scores = scores**IN_COMPANY
    return Evidence.of_pictures(space, np.arange(len(space)), scores, firm > 0, _("Has these colours"))
