"""Among a great many pictures, signals guess every score, and then judge only the promising items."""

import numpy as np

from gallery.collection import Selection
from search.indexes.columns import shortlist_length
from search.signals.evidence import Evidence
from search.vision.arrays import Floats, highest


def settled(given: list[Evidence], allowed: Selection) -> tuple[list[Evidence], Selection]:
    """The same evidence with no guess left in it, and the allowed items that it has weighed.

    Those are all that any part lists, and of the rest the best by each guess and by all parts together.
    """
    guesses = [evidence for evidence in given if evidence.judge]
    if not guesses:
        return given, allowed
    possible = np.logical_and.reduce([allowed, *(evidence.reached for evidence in given)])
    chosen = possible & np.logical_or.reduce([evidence.listed for evidence in given])
    unlisted = allowed & ~chosen
    for guess in guesses:
        chosen |= _leading(guess.scores, unlisted & guess.reached)
    if len(given) > 1:
        chosen |= _leading(np.prod([evidence.scores for evidence in given], axis=0), unlisted & possible)
    return [evidence.judge(chosen) if evidence.judge else evidence for evidence in given], chosen


def _leading(scores: Floats, among: Selection) -> Selection:
    length = shortlist_length(len(scores))
    if np.count_nonzero(among) <= length:
        return among
    leading = np.zeros_like(among)
    leading[highest(scores - ~among * np.float32(2), length)] = True
    return leading
