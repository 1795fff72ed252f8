"""How each contender ranks the samples, and what a query costs it. A sample is known by its row."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from search.evaluation.outcome import DEPTH
from search.indexes.rows import Rows
from search.signals.lenses import Lens
from search.vision import likeness
from search.vision.arrays import Indices, unit
from search.vision.indexes import MINKOWSKI_ORDERS, ListIndex, TreeIndex

TIMED_QUERIES = 25


class ByMeasure:
    def __init__(self, vectors: Rows, measure: str) -> None:
        self._vectors, self._measure = vectors, measure
        self._list = ListIndex(vectors, measure)

    def rank(self, query: int) -> Indices:
        """All the other samples, the most alike first."""
        rows, _ = self._list.nearest(self._vectors[query], len(self._vectors))
        return np.asarray(rows[rows != query])

    def query_costs(self) -> dict[str, float]:
        """The milliseconds in which the list finds the first results, and the tree if it can."""
        costs = {"list": self._cost_of(self._list)}
        if self._measure in MINKOWSKI_ORDERS:
            costs["tree"] = self._cost_of(TreeIndex(self._vectors, self._measure))
        return costs

    def _cost_of(self, index: ListIndex | TreeIndex) -> float:
        return _milliseconds(lambda query: index.nearest(self._vectors[query], DEPTH), len(self._vectors))


class ByLens:
    """As a search would rank them, were the samples the whole collection."""

    def __init__(self, tables: Sequence[Rows], lens: Lens) -> None:
        centred = [unit(table - likeness.centre_of(table)) for table in tables]
        self._vectors, self._lens = likeness.joined(centred, list(lens.weights.values())), lens

    def rank(self, query: int) -> Indices:
        vectors, others = self._vectors, np.delete(np.arange(len(self._vectors)), query)
        scores = likeness.likeness(
            vectors[[query]],
            vectors[:0],
            lambda direction: (vectors @ direction)[others],
            lambda rows: vectors[others[rows]],
            self._lens.reach,
        )
        return others[np.argsort(-scores, kind="stable")]

    def query_costs(self) -> dict[str, float]:
        return {"list": _milliseconds(self.rank, len(self._vectors))}


def _milliseconds(ask: Callable[[int], object], samples: int) -> float:
    queries, start = range(min(samples, TIMED_QUERIES)), time.process_time()
    for query in queries:
        ask(query)
    return 1000 * (time.process_time() - start) / len(queries)
