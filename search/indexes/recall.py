"""A shortlist is trusted only as far as it has been measured: how much of the exact best does it hold?"""

from collections.abc import Iterable

import numpy as np

from gallery.sequences import thinned
from search.indexes.columns import ROWS_PER_WRITE, Components, distances, shortlist_length
from search.indexes.neighbours import SHORTLIST, Forest
from search.indexes.rows import Rows, blocks
from search.vision.arrays import Floats, Indices, highest, unit

CHECKED_QUERIES = 24
CHECKED_NEIGHBOURS = 48
TRUSTED_RECALL = 0.9


def forest_recall(forest: Forest, vectors: Rows) -> float:
    examples = _some_of(vectors)
    # A shortlist of the whole of a small collection would pass whatever Annoy did.
    length = min(SHORTLIST, max(CHECKED_NEIGHBOURS, len(vectors) // 4))
    exact = _products(vectors, forest.centre, unit(examples - forest.centre), by_angle=True)
    return _recall(exact, (forest.near(example, length) for example in examples))


def components_recall(components: Components, vectors: Rows, texts: Floats | None) -> float:
    """For examples or for texts, whichever fare worse."""
    centre, length = components.centre, shortlist_length(len(vectors))

    def recall(directions: Floats, by_angle: bool) -> float:
        lengths = components.lengths if by_angle else 1
        guesses = (components.products(direction, centre) / lengths for direction in directions)
        shortlists = (highest(guess, length) for guess in guesses)
        return _recall(_products(vectors, centre, directions, by_angle), shortlists)

    for_examples = recall(unit(_some_of(vectors) - centre), by_angle=True)
    return for_examples if texts is None else min(for_examples, recall(_some_of(texts), by_angle=False))


def _some_of(vectors: Rows) -> Floats:
    return thinned(vectors, CHECKED_QUERIES).astype(np.float32)


def _products(vectors: Rows, centre: Floats, directions: Floats, by_angle: bool) -> Floats:
    products = np.empty((len(directions), len(vectors)), np.float32)
    for rows, block in blocks(vectors, ROWS_PER_WRITE):
        centred = block - centre
        products[:, rows] = directions @ centred.T / (distances(centred) if by_angle else 1)
    return products


def _recall(exact: Floats, shortlists: Iterable[Indices]) -> float:
    """Of equally good rows, any will do."""
    wanted, found = min(CHECKED_NEIGHBOURS, exact.shape[1]), 0
    for scores, shortlist in zip(exact, shortlists, strict=True):
        least = np.partition(scores, -wanted)[-wanted] - 1e-6
        found += min(wanted, int((scores[np.unique(shortlist)] >= least).sum()))
    return found / (wanted * len(exact))
