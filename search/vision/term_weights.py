"""How much a label says about a picture, for ranking in an inverted file (Zhang 2019, section 11.2).

Positions run from 0 to 1 across a picture, and areas are shares of it.
A term weighs area times position times relationship.
For the first two, `pictures` holds the number of each region's picture.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from math import hypot, log

import numpy as np

from search.vision.arrays import Floats, Indices

Point = tuple[float, float]

MIDDLE = (0.5, 0.5)
LEAST_TOGETHER = 2


def term_frequencies(terms: Sequence[int]) -> dict[int, float]:
    """Each term's share of a document. Among regions, the area weight takes its place."""
    return {term: count / len(terms) for term, count in Counter(terms).items()}


def inverse_document_frequency(documents: int, with_term: int) -> float:
    """0 for a term that every document has, so use it to weigh terms against each other, not to rank one."""
    return log(documents / with_term) if with_term else 0.0


def area_weights(pictures: Indices, areas: Floats) -> Floats:
    """The share of each picture that a term's regions cover, which overlaps cannot take past 1."""
    return np.minimum(np.bincount(pictures, areas), 1).astype(np.float32)


def position_weights(pictures: Indices, xs: Floats, ys: Floats, usual: Point) -> Floats:
    """Each region adds 2 at the term's usual place, falling to 0 at the farthest corner."""
    farthest = hypot(*(max(value, 1 - value) for value in usual))
    distances = np.sqrt((xs - usual[0]) ** 2 + (ys - usual[1]) ** 2)
    return np.bincount(pictures, 2 * np.maximum(1 - distances / farthest, 0)).astype(np.float32)


def relationship_weights(pictures: Indices, companions: Iterable[Indices]) -> Floats:
    """1 for a term alone, and 1 more for each companion in the picture. A companion is its pictures."""
    weights = np.ones(len(pictures), np.float32)
    for holders in companions:
        weights += np.isin(pictures, holders)
    return weights


def learn_companions(pictures: Sequence[Collection[int]]) -> dict[int, set[int]]:
    """For each term, those found in at least half of its pictures, and more often there than elsewhere."""
    alone = Counter(term for terms in pictures for term in set(terms))
    together = Counter(pair for terms in pictures for pair in permutations(set(terms), 2))
    companions: dict[int, set[int]] = {term: set() for term in alone}
    for (term, other), count in together.items():
        if (
            count >= max(LEAST_TOGETHER, alone[term] / 2)
            and count * len(pictures) > alone[term] * alone[other]
        ):
            companions[term].add(other)
    return companions
