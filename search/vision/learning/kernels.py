"""Classifiers that compare a region with stored examples: k-NN and SVMs (Zhang 2019, sections 8.2 to 8.4)."""

from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as _

import numpy as np
from sklearn.metrics.pairwise import linear_kernel, polynomial_kernel, rbf_kernel
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC, SVR

from search.vision.arrays import Floats, Indices
from search.vision.learning.classifier import Classifier, State, nested, part
from search.vision.learning.linear import MARGIN_LOGIT
from search.vision.learning.local import learn_words, pyramid_match, pyramids
from search.vision.learning.samples import Samples, one_hot, sample_weights, thinned
from search.vision.learning.vectors import VectorMethod, softmax

Kernel = Callable[[Floats, Floats], Floats]

NEIGHBOURS = 7
NEIGHBOUR_ROWS = 5000
NEIGHBOUR_WIDTH = 0.35
SVM_ROWS = 1500
PYRAMID_ROWS = 600
PYRAMID_WORDS = 24

KERNELS: dict[str, Kernel] = {
    "linear": linear_kernel,
    "quadratic": partial(polynomial_kernel, degree=2, gamma=1),
    "cubic": partial(polynomial_kernel, degree=3, gamma=1),
    "rbf": partial(rbf_kernel, gamma=0.5),
}
SOFT_MARGIN = partial(SVC, kernel="precomputed", C=4)
HARD_MARGIN = partial(SVC, kernel="precomputed", C=200)
REGRESSION = partial(SVR, kernel="precomputed", C=4, epsilon=0.2)


def learn_neighbours(vectors: Floats, codes: Indices) -> State:
    rows = thinned(codes, NEIGHBOUR_ROWS)
    return {"examples": vectors[rows], "votes": one_hot(codes[rows]) * sample_weights(codes[rows])[:, None]}


def score_neighbours(state: State, vectors: Floats) -> Floats:
    """The nearest examples vote, each weighted by a Gaussian of its distance."""
    finder = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(state["examples"])), algorithm="brute")
    distances, nearest = finder.fit(state["examples"]).kneighbors(vectors)
    closeness = softmax(-((distances / NEIGHBOUR_WIDTH) ** 2) / 2)
    return np.asarray(np.einsum("nk,nkc->nc", closeness, state["votes"][nearest]))


def learn_svms(
    kernel: Kernel, machines: Sequence[Callable[[], SVC | SVR]], vectors: Floats, codes: Indices
) -> State:
    """Fusion by class: one machine sets each class against the rest.

    Several kinds of machine make a further level of fusion, which averages their decisions.
    """
    rows = thinned(codes, SVM_ROWS)
    examples, targets = vectors[rows], 2 * one_hot(codes[rows]) - 1
    gram = kernel(examples, examples).astype(np.float64)
    weights, bias = np.zeros_like(targets), np.zeros_like(targets[0])
    for machine in machines:
        for code, target in enumerate(targets.T):
            fitted = machine().fit(gram, target, sample_weights((target > 0).astype(np.int64)))
            weights[fitted.support_, code] += fitted.dual_coef_[0] / len(machines)
            bias[code] += fitted.intercept_[0] / len(machines)
    support = weights.any(axis=1)
    return {"support": examples[support], "weights": weights[support], "bias": bias}


def score_svms(kernel: Kernel, state: State, vectors: Floats) -> Floats:
    decisions = kernel(vectors, state["support"]) @ state["weights"] + state["bias"]
    return softmax(np.asarray(MARGIN_LOGIT * decisions))


def svm(kernel: str, machines: Sequence[Callable[[], SVC | SVR]] = (SOFT_MARGIN,)) -> VectorMethod:
    return VectorMethod(partial(learn_svms, KERNELS[kernel], machines), partial(score_svms, KERNELS[kernel]))


def learn_pyramid_svm(samples: Samples, codes: Indices) -> State:
    rows = thinned(codes, PYRAMID_ROWS)
    samples, codes = samples.take(rows), codes[rows]
    words = learn_words(samples, codes, PYRAMID_WORDS)
    return {"words": words} | learn_svms(pyramid_match, [SOFT_MARGIN], pyramids(samples, words), codes)


def score_pyramid_svm(state: State, samples: Samples) -> Floats:
    return score_svms(pyramid_match, state, pyramids(samples, state["words"]))


def fusion(slug: str, title: str, *members: Classifier) -> Classifier:
    """Fuse classifiers class by class. For SVMs, this geometric mean averages the decision values."""

    def learn(samples: Samples, codes: Indices) -> State:
        state: State = {}
        for member in members:
            state |= nested(member.slug, member.learn(samples, codes))
        return state

    def score(state: State, samples: Samples) -> Floats:
        scores = [member.score(part(member.slug, state), samples) for member in members]
        return np.asarray(np.prod(np.power(scores, 1 / len(members)), axis=0))

    return Classifier(slug, title, tuple(block for member in members for block in member.reads), learn, score)


NEAREST = VectorMethod(learn_neighbours, score_neighbours)
LEVEL_FUSION = svm("rbf", (SOFT_MARGIN, HARD_MARGIN, REGRESSION))
PYRAMID_SVM = Classifier(
    "svm-pyramid", _("SVM, pyramid match kernel"), ("local",), learn_pyramid_svm, score_pyramid_svm
)
