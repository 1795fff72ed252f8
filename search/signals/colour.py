"""Colours, each with the share of the picture that it should fill."""

from django.utils.translation import gettext as _

from gallery.collection import Selection
from search.describing.methods import COLOURS
from search.indexes.space import space_of
from search.signals.evidence import Evidence, Inquiry

# Beside words or an example, a fair amount of the colour is enough: the other part decides the order.
IN_COMPANY = 0.35


def colour(inquiry: Inquiry) -> Evidence | None:
    query = inquiry.query
    if not query.colour:
        return None
    from search.vision.colour.search import Wanted, acceptance, match_areas, score_areas, weighted_areas

    wanted = [Wanted(*entry) for entry in query.colours]
    space = space_of(inquiry.collection, COLOURS)
    inquiry.note_undescribed(space)
    if not len(space):
        return Evidence.nothing(inquiry.collection)
    weights = acceptance([code for code, _share in wanted])
    power = IN_COMPANY if query.q or query.like or inquiry.upload is not None else 1

    def judge(items: Selection) -> Evidence:
        members = space.members_in(items)
        areas = space.scan(lambda signatures: weighted_areas(signatures, weights).T, members).T
        scores, firm = match_areas(areas, wanted, power)
        return Evidence.of_pictures(space, members, scores, firm, _("Has these colours"))

    if not space.is_vast:
        return judge(inquiry.allowed)
    guess = score_areas(map(space.guess_areas, weights), wanted, power)
    return Evidence.guessed(inquiry.collection, guess, judge)
