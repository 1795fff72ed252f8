"""Among a great many pictures, signals guess every score, and then judge only the promising items."""

from functools import reduce

import numpy as np

from gallery.collection import Selection
from search.indexes.columns import shortlist_length
from search.signals.evidence import Evidence
from search.vision.arrays import Floats, highest


def settled(
    given: list[Evidence], allowed: Selection, is_hasty: bool = False
) -> tuple[list[Evidence], Selection]:
    """The same evidence with no guess left in it, and the items that remain in the running.

    Those are all that any part lists, and of the rest the best by each guess and by all parts together.
    In haste only the best of the listed are judged, and the others rank as if they had no picture.
    """
    guesses = [evidence for evidence in given if evidence.judge]
    if not guesses:
        return given, allowed
    possible = np.logical_and.reduce([allowed, *(evidence.reached for evidence in given)])
    listed = possible & np.logical_or.reduce([evidence.listed for evidence in given])
    unlisted = allowed & ~listed
    leaders = [_leading(guess.scores, unlisted & guess.reached) for guess in guesses]
    # Firm results come first, so those that may be firm must not be crowded out by higher scores.
    leaders += [_leading(guess.scores, unlisted & guess.firm) for guess in guesses]
    if len(given) > 1:
        leaders.append(_leading(reduce(np.multiply, (part.scores for part in given)), unlisted & possible))
    judged = reduce(np.logical_or, leaders, _leading(guesses[0].scores, listed) if is_hasty else listed)
    return [evidence.judge(judged) if evidence.judge else evidence for evidence in given], judged | listed


def lists_a_crowd(given: list[Evidence], allowed: Selection) -> bool:
    """Whether haste would pay, and could not change which items are results or which are firm."""
    guesses = [evidence for evidence in given if evidence.judge]
    if len(guesses) != 1:
        return False
    return int(np.count_nonzero(guesses[0].listed & allowed)) > shortlist_length(len(allowed))


def _leading(scores: Floats, among: Selection) -> Selection:
    length = shortlist_length(len(scores))
    if np.count_nonzero(among) <= length:
        return among
    leading = np.zeros_like(among)
    leading[highest(scores - ~among * np.float32(2), length)] = True
    return leading
