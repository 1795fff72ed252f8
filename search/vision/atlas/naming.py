"""Finds the words that set a part of the map apart, and where they belong."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from search.vision.arrays import Floats, Indices

FEWEST_BEARERS = 3
LEAST_SHARE = 0.35
LEAST_LIFT = 1.4


class Name(NamedTuple):
    text: str
    point: list[float]
    weight: float


def usual_shares(terms: Sequence[set[str]]) -> dict[str, float]:
    """The share of some pictures that bears each term. The empty term stands for any that none bears."""
    counts = Counter(term for borne in terms for term in borne) + Counter([""])
    return {term: count / max(len(terms), 1) for term, count in counts.items()}


def names_among(
    points: Floats, terms: Sequence[set[str]], usual: Mapping[str, float], most: int
) -> list[Name]:
    """Terms that many pictures bear in one spot, and fewer elsewhere. No two name the same spot."""
    counts = Counter(term for borne in terms for term in borne)
    words = sorted(term for term, count in counts.items() if count >= FEWEST_BEARERS)
    if not words:
        return []
    bears = np.array([[word in borne for word in words] for borne in terms], np.float32)
    gaps = np.square(points[:, None] - points).sum(axis=2)
    size = min(len(points), max(2 * FEWEST_BEARERS, len(points) // (2 * most)))
    is_near = gaps <= np.partition(gaps, size - 1, axis=1)[:, size - 1 : size]
    shares = (is_near @ bears) / is_near.sum(axis=1, keepdims=True)
    lifts = shares / [usual.get(word, usual[""]) for word in words]
    weights = np.where((shares >= LEAST_SHARE) & (lifts >= LEAST_LIFT), shares**2 * np.log1p(lifts), 0)
    names: list[Name] = []
    while len(names) < most and weights.any():
        spot, word = np.unravel_index(weights.argmax(), weights.shape)
        middle = points[is_near[spot] & (bears[:, word] > 0)].mean(axis=0)
        names.append(Name(words[word], middle.tolist(), float(weights[spot, word])))
        weights[is_near[spot] | is_near[:, spot]] = weights[:, word] = 0
    return names


def year_marks(columns: Indices, years: Floats) -> list[tuple[int, int, int]]:
    """For each column where the years move on: the column, the roundest year passed, and how round it is."""
    marks = []
    distinct, firsts = np.unique(np.sort(years).astype(np.int64), return_index=True)
    starts = np.sort(columns)[firsts]
    is_last = np.diff(starts, append=starts[-1:] + 1) > 0
    previous = int(distinct[0]) - 1 if len(distinct) else 0
    for column, year in zip(starts[is_last].tolist(), distinct[is_last].tolist(), strict=True):
        step = next(step for step in (1000, 500, 100, 50, 10, 5, 1) if year // step > previous // step)
        marks.append((column, year // step * step, step))
        previous = year
    return marks


def densest(points: Floats) -> Floats:
    """The point that has the most others around it."""
    gaps = np.square(points[:, None] - points).sum(axis=2)
    return np.asarray(points[np.exp(-gaps / (gaps.mean() / 8 + 1e-6)).sum(axis=1).argmax()])
