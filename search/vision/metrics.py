"""How good a ranking is (Zhang 2019, section 12.3).

`hits` says of each result, best first, whether it is relevant. `relevant` counts all that is, found or not.
"""

from collections.abc import Iterable

import numpy as np

from search.vision.arrays import Floats, Indices, Mask

RECALL_LEVELS = np.linspace(0, 1, 21)


def precision(hits: Mask, depth: int) -> float:
    """The share of the first `depth` places that hold something relevant."""
    return int(hits[:depth].sum()) / depth


def recall(hits: Mask, relevant: int, depth: int) -> float:
    """The share of what is relevant that stands in the first `depth` places."""
    return int(hits[:depth].sum()) / max(relevant, 1)


def f_measure(hits: Mask, relevant: int, depth: int) -> float:
    """The harmonic mean of precision and recall."""
    return 2 * int(hits[:depth].sum()) / (depth + relevant)


def precision_at_hits(hits: Mask) -> Floats:
    places = np.flatnonzero(hits) + 1
    return (np.arange(1, len(places) + 1) / places).astype(np.float32)


def precision_recall_curve(hits: Mask, relevant: int) -> Floats:
    """The best precision at or beyond each of `RECALL_LEVELS`, so that queries' curves can be averaged."""
    precisions = np.append(precision_at_hits(hits), np.float32(0))
    best_from_here = np.maximum.accumulate(precisions[::-1])[::-1]
    hits_needed = np.ceil((RECALL_LEVELS * relevant).round(6)).astype(np.int64)
    return np.asarray(best_from_here[hits_needed.clip(1, len(precisions)) - 1])


def average_precision(hits: Mask, relevant: int) -> float:
    """The mean precision at each relevant item, counting zero for those never found."""
    return float(precision_at_hits(hits).sum()) / max(relevant, 1)


def mean_average_precision(queries: Iterable[tuple[Mask, int]]) -> float:
    return float(np.mean([average_precision(hits, relevant) for hits, relevant in queries]))


def bullseye(hits: Mask, relevant: int) -> float:
    """Recall within twice as many places as there are relevant items. MPEG-7 counts the query among them."""
    return recall(hits, relevant, 2 * relevant)


def average_rank(hits: Mask, relevant: int) -> float:
    """The mean place of the relevant items, from 1. Those not found are taken to follow the list."""
    places = np.flatnonzero(hits) + 1
    missed = len(hits) + 1 + np.arange(relevant - len(places))
    return int(places.sum() + missed.sum()) / max(relevant, 1)


def weighted_hits(ranking: Indices, votes: Floats) -> float:
    """The share of all votes that the retrieved items hold. `votes[i]` counts the judges who chose item i."""
    return float(votes[ranking].sum() / votes.sum()) if votes.any() else 0.0


def similarity_ranking(ranking: Indices, votes: Floats) -> float:
    """The share of judges who put an item about where the ranking did, averaged over the ranked items.

    `votes[i, k]` counts the judges who put item i in place k. "About" is within half a standard deviation
    of their choices. An item that nobody placed scores zero.
    """
    shares = votes[ranking] / np.maximum(votes[ranking].sum(axis=1, keepdims=True), 1e-12)
    places = np.arange(votes.shape[1])
    spread = np.sqrt((shares * (places - (shares @ places)[:, None]) ** 2).sum(axis=1))
    near = np.abs(places - np.arange(len(ranking))[:, None]) <= spread[:, None] / 2
    return float((shares * near).sum()) / max(len(ranking), 1)
