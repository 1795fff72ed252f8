"""Puts the items in order, by the evidence of all a query's parts."""

from dataclasses import dataclass, replace

import numpy as np
from django.utils.translation import gettext as _

from gallery.collection import Places, Selection
from search.signals.evidence import Evidence, Inquiry
from search.signals.shortlist import lists_a_crowd, settled
from search.vision.arrays import Floats, highest

RANKING_LENGTH = 2000
# So many results can be named without judging all of a crowd of catalogue matches.
HEAD_LENGTH = 500


@dataclass(frozen=True)
class Ranking:
    evidence: list[Evidence]
    places: Places
    """The results, at least as far as the page that was asked for."""
    total: int
    firm: Selection
    is_cut: bool = False
    """Whether some that match only by degree were left out."""

    def scores(self, places: Places) -> Floats:
        return _scores(self.evidence, places)


def rank(given: list[Evidence], inquiry: Inquiry) -> Ranking:
    query, allowed = inquiry.query, inquiry.allowed
    end = query.offset + query.limit
    if query.sort or not lists_a_crowd(given, allowed):
        ranking = _by_merit(*settled(given, allowed), end)
    else:
        ranking = _by_merit(*settled(given, allowed, is_hasty=True), HEAD_LENGTH)
        if end > HEAD_LENGTH:
            # The head stays as the earlier pages showed it, so that paging neither skips nor repeats.
            head, ranking = ranking.places, _by_merit(*settled(given, allowed), end)
            ranking = replace(ranking, places=np.append(head, ranking.places[~np.isin(ranking.places, head)]))
    if ranking.is_cut:
        inquiry.notes.append(
            _("The ranking by similarity ends after {count:,} results.").format(count=RANKING_LENGTH)
        )
    if query.sort:
        firm = inquiry.collection.in_order(ranking.firm, query.sort)
        return replace(ranking, places=np.append(firm, ranking.places[len(firm) :]))
    return ranking


def _by_merit(given: list[Evidence], allowed: Selection, count: int) -> Ranking:
    """Firm results come first, each part by score, and equal scores in the catalogue's order."""
    places = np.flatnonzero(np.logical_and.reduce([allowed, *(part.reached for part in given)]))
    is_firm = np.logical_and.reduce([part.firm.take(places) for part in given])
    merit = _scores(given, places) + 2.0 * is_firm
    by_degree = np.flatnonzero(~np.logical_or.reduce([part.listed.take(places) for part in given]))
    cut = np.delete(by_degree, highest(merit[by_degree], RANKING_LENGTH))
    is_firm[cut], merit[cut] = False, -1
    total, firm = len(places) - len(cut), np.zeros_like(allowed)
    firm[places] = is_firm
    leading = highest(merit, min(count, total))
    return Ranking(
        given, places[leading[np.argsort(-merit[leading], kind="stable")]], total, firm, len(cut) > 0
    )


def _scores(given: list[Evidence], places: Places) -> Floats:
    """An item must satisfy every part of the query, so its score is the geometric mean of theirs."""
    scores = np.ones(len(places), np.float32)
    for part in given:
        scores *= part.scores.take(places) ** (1 / len(given))
    return scores
