"""Classifiers made of weighted sums (Zhang 2019, sections 8.1, 9.3 and 9.6)."""

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Perceptron, Ridge
from sklearn.neural_network import MLPClassifier

from search.vision.arrays import Floats, Indices
from search.vision.learning.classifier import State, nested, part
from search.vision.learning.samples import one_hot, sample_weights, thinned
from search.vision.learning.vectors import VectorMethod, softmax, stopping_early

MARGIN_LOGIT = 2.5
"""Turns decisions that aim at +1 and -1 into logits: a clear win over one rival is then 99% sure."""
HIDDEN_NEURONS = 48
HIDDEN_GAIN = 4
"""Stretches the network's inputs over the curved part of the sigmoid."""


def layer(weights: Floats, bias: Floats) -> State:
    """An output layer, (d, classes). scikit-learn gives two classes one column, which is mirrored here."""
    if weights.shape[1] == 1:
        weights, bias = np.hstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    return {"weights": weights, "bias": bias}


def score_layer(state: State, vectors: Floats) -> Floats:
    return softmax(vectors @ state["weights"] + state["bias"])


def learn_least_squares(vectors: Floats, codes: Indices) -> State:
    fitted = Ridge(alpha=0.3).fit(vectors, 2 * one_hot(codes) - 1, sample_weights(codes))
    return layer(MARGIN_LOGIT * fitted.coef_.T, MARGIN_LOGIT * fitted.intercept_)


def learn_logistic(vectors: Floats, codes: Indices) -> State:
    with stopping_early():
        fitted = LogisticRegression(C=20, max_iter=100).fit(vectors, codes, sample_weights(codes))
    return layer(fitted.coef_.T, fitted.intercept_)


def learn_perceptron(vectors: Floats, codes: Indices) -> State:
    with stopping_early():
        fitted = Perceptron(max_iter=30, random_state=0)
        fitted.fit(vectors, codes, sample_weight=sample_weights(codes))
    # The size of a perceptron's weights means nothing, so its typical decision is scaled to a margin.
    scale = MARGIN_LOGIT / (np.abs(fitted.decision_function(vectors)).mean() or 1)
    return layer(scale * fitted.coef_.T, scale * fitted.intercept_)


def learn_network(vectors: Floats, codes: Indices) -> State:
    rows = thinned(codes, 2000)
    network = MLPClassifier(
        (HIDDEN_NEURONS,), "logistic", solver="lbfgs", alpha=0.02, max_iter=60, random_state=0
    )
    with stopping_early():
        network.fit(HIDDEN_GAIN * vectors[rows], codes[rows], sample_weights(codes[rows]))
    hidden = {"weights": HIDDEN_GAIN * network.coefs_[0], "bias": network.intercepts_[0]}
    return nested("hidden", hidden) | layer(network.coefs_[1], network.intercepts_[1])


def score_network(state: State, vectors: Floats) -> Floats:
    hidden = part("hidden", state)
    return score_layer(state, expit(vectors @ hidden["weights"] + hidden["bias"]))


LEAST_SQUARES = VectorMethod(learn_least_squares, score_layer)
LOGISTIC = VectorMethod(learn_logistic, score_layer)
PERCEPTRON = VectorMethod(learn_perceptron, score_layer)
NETWORK = VectorMethod(learn_network, score_network, dimensions=96)
