"""How much a label says about a picture, for ranking in an inverted file (Zhang 2019, section 11.2).

Positions run from 0 to 1 across a picture, and areas are shares of it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import dist, hypot, log

Point = tuple[float, float]

MIDDLE = (0.5, 0.5)
LEAST_TOGETHER = 2


@dataclass(frozen=True)
class Occurrence:
    """One labelled region of a picture."""

    term: int
    area: float
    centre: Point


def term_frequencies(terms: Sequence[int]) -> dict[int, float]:
    """Each term's share of a document. Among regions, the area weight takes its place."""
    return {term: count / len(terms) for term, count in Counter(terms).items()}


def inverse_document_frequency(documents: int, with_term: int) -> float:
    """0 for a term that every document has, so use it to weigh terms against each other, not to rank one."""
    return log(documents / with_term) if with_term else 0.0


def area_weight(regions: Iterable[Occurrence]) -> float:
    """The share of the picture that a term's regions cover, which overlaps cannot take past 1."""
    return min(sum(region.area for region in regions), 1.0)


def position_weight(regions: Iterable[Occurrence], usual: Point) -> float:
    """Each region adds 2 at the term's usual place, falling to 0 at the farthest corner."""
    farthest = hypot(*(max(value, 1 - value) for value in usual))
    return sum(2 * max(1 - dist(region.centre, usual) / farthest, 0) for region in regions)


def relationship_weight(present: Iterable[int], companions: Collection[int]) -> int:
    """1 for a term alone, and 1 more for each of its companions in the picture."""
    return 1 + len(set(present).intersection(companions))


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


def term_weights(
    regions: Sequence[Occurrence], usual: Mapping[int, Point], companions: Mapping[int, Collection[int]]
) -> dict[int, float]:
    """Area times position times relationship, for each term in one picture."""
    by_term: dict[int, list[Occurrence]] = {}
    for region in regions:
        by_term.setdefault(region.term, []).append(region)
    return {
        term: area_weight(own)
        * position_weight(own, usual.get(term, MIDDLE))
        * relationship_weight(by_term, companions.get(term, ()))
        for term, own in by_term.items()
    }
