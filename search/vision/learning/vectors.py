"""Makes classifiers of methods that work on plain vectors, and holds what those methods share."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import pairwise_distances_argmin
from sklearn.utils.extmath import randomized_svd

from search.vision.arrays import Floats, Indices
from search.vision.learning.classifier import Classifier, State
from search.vision.learning.samples import Samples, sample_weights

CODEBOOK_ROWS = 4000


@dataclass(frozen=True)
class VectorMethod:
    """A method that gets centred vectors whose mean squared length is 1."""

    learn: Callable[[Floats, Indices], State]
    score: Callable[[State, Floats], Floats]
    dimensions: int | None = None
    """How many principal axes to keep, for a method that many dimensions would mislead."""

    def on(self, block: Literal["learned", "features"], slug: str, title: str) -> Classifier:
        def learn(samples: Samples, codes: Indices) -> State:
            vectors = getattr(samples, block)
            units = spreads(vectors) if block == "features" else np.ones(vectors.shape[1], np.float32)
            space = learn_space(vectors, units, sample_weights(codes), self.dimensions)
            return space | self.learn(project(space, vectors), codes)

        def score(state: State, samples: Samples) -> Floats:
            return self.score(state, project(state, getattr(samples, block)))

        return Classifier(slug, title, (block,), learn, score)


def spreads(vectors: Floats) -> Floats:
    """Each column's standard deviation, or 1 for a constant column."""
    return np.where(np.ptp(vectors, axis=0) > 0, vectors.std(axis=0, dtype=np.float64), 1).astype(np.float32)


def learn_space(vectors: Floats, units: Floats, weights: Floats, dimensions: int | None) -> State:
    space = {"origin": np.average(vectors.astype(np.float64), 0, weights).astype(np.float32), "units": units}
    if dimensions:
        weighted = project(space, vectors) * np.sqrt(weights)[:, None]
        kept = min(dimensions, len(vectors) - 1, vectors.shape[1])
        space["axes"] = randomized_svd(weighted, kept, n_iter=2, random_state=0)[2].T
    length = np.sqrt(np.average((project(space, vectors) ** 2).sum(axis=1), weights=weights))
    return space | {"units": units * (length or 1)}


def project(space: State, vectors: Floats) -> Floats:
    centred = np.asarray((vectors - space["origin"]) / space["units"], np.float32)
    return centred @ space["axes"] if "axes" in space else centred


def softmax(logits: Floats) -> Floats:
    return np.asarray(special.softmax(logits, axis=1), np.float32)


@contextmanager
def stopping_early() -> Iterator[None]:
    """Iterations are capped on purpose, to keep training quick, so reaching the cap is no news."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        yield


def codebook(vectors: Floats, size: int) -> Floats:
    """Up to `size` code words for vector quantisation, by the LBG iteration (Zhang 2019, section 10.5.1)."""
    some = vectors[:: -(-len(vectors) // CODEBOOK_ROWS)]
    with stopping_early():
        means = KMeans(min(size, len(some)), max_iter=20, random_state=0).fit(some)
    return np.asarray(means.cluster_centers_[np.unique(means.labels_)], np.float32)


def quantise(vectors: Floats, words: Floats) -> Indices:
    """The number of the code word nearest to each vector."""
    return np.asarray(pairwise_distances_argmin(vectors, words), np.int64)
