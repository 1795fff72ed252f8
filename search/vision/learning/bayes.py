"""Classifiers that apply Bayes' theorem (Zhang 2019, sections 7.2, 7.6 and 7.7)."""

from gettext import gettext as _

import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import logsumexp, ndtr
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from search.vision.arrays import Floats, Indices
from search.vision.learning.classifier import Classifier, State
from search.vision.learning.linear import layer, score_layer
from search.vision.learning.local import histograms, learn_words
from search.vision.learning.samples import Samples, one_hot, sample_weights, thinned
from search.vision.learning.vectors import VectorMethod, codebook, quantise, softmax, stopping_early

VARIANCE_FLOOR = 0.1
"""The share of the average variance that every Gaussian gets, so that one example makes a usable class."""
EXAMPLES_PER_COMPONENT = 15
MOST_COMPONENTS = 4
CLUSTERS = 64
PROCESS_ROWS = 700
PROCESS_NOISE = 0.1


def priors(codes: Indices) -> Floats:
    return np.asarray(np.bincount(codes, sample_weights(codes)) / len(codes), np.float32)


def learn_naive_bayes(vectors: Floats, codes: Indices) -> State:
    fitted = GaussianNB().fit(vectors, codes)
    return {
        "means": fitted.theta_,
        "variances": fitted.var_ + VARIANCE_FLOOR / vectors.shape[1],
        "shares": np.diag(priors(codes)),
    }


def learn_mixtures(vectors: Floats, codes: Indices) -> State:
    floor = VARIANCE_FLOOR / vectors.shape[1]
    means, variances, shares = [], [], []
    for code, prior in enumerate(np.diag(priors(codes))):
        own = vectors[codes == code].astype(np.float64)
        components = int(np.clip(len(own) // EXAMPLES_PER_COMPONENT, 1, MOST_COMPONENTS))
        mixture = GaussianMixture(components, covariance_type="diag", reg_covar=floor, random_state=0)
        with stopping_early():
            mixture.fit(own if len(own) > 1 else own.repeat(2, axis=0))
        means.append(mixture.means_)
        variances.append(mixture.covariances_)
        shares.append(np.outer(mixture.weights_, prior))
    return {"means": np.vstack(means), "variances": np.vstack(variances), "shares": np.vstack(shares)}


def score_gaussians(state: State, vectors: Floats) -> Floats:
    """Each Gaussian has a diagonal covariance, and `shares` (Gaussians, classes) holds its prior."""
    means, precisions = state["means"], 1 / state["variances"]
    squares = vectors**2 @ precisions.T - 2 * vectors @ (means * precisions).T
    densities = (np.log(precisions) - means**2 * precisions).sum(axis=1) / 2 - squares / 2
    joint = [logsumexp(densities[:, own > 0] + np.log(own[own > 0]), axis=1) for own in state["shares"].T]
    return softmax(np.stack(joint, axis=1))


def learn_clusters(vectors: Floats, codes: Indices) -> State:
    """The classes' shares of each cluster, with a little added so that none is impossible."""
    words = codebook(vectors[thinned(codes, 1500)], CLUSTERS)
    counts = np.full((len(words), codes.max() + 1), 0.1 / (codes.max() + 1), np.float32)
    np.add.at(counts, (quantise(vectors, words), codes), sample_weights(codes))
    return {"words": words, "counts": counts}


def score_clusters(state: State, vectors: Floats) -> Floats:
    return state["counts"][quantise(vectors, state["words"])]


def learn_bags(samples: Samples, codes: Indices) -> State:
    words = learn_words(samples, codes, CLUSTERS)
    fitted = MultinomialNB(alpha=0.1).fit(histograms(samples, words, 1), codes, sample_weights(codes))
    return {"words": words} | layer(fitted.feature_log_prob_.T, fitted.class_log_prior_)


def score_bags(state: State, samples: Samples) -> Floats:
    return score_layer(state, histograms(samples, state["words"], 1))


def learn_process(vectors: Floats, codes: Indices) -> State:
    """Regression on +1 and -1 for each class, which needs one factorisation however many the classes."""
    rows = thinned(codes, PROCESS_ROWS)
    process = GaussianProcessRegressor(RBF(1.0), alpha=PROCESS_NOISE, optimizer=None)
    process.fit(vectors[rows], 2 * one_hot(codes[rows]) - 1)
    return {"examples": vectors[rows], "weights": process.alpha_, "factor": process.L_}


def score_process(state: State, vectors: Floats) -> Floats:
    """The chance that each class's function is above 0, given its posterior mean and variance."""
    alike = rbf_kernel(vectors, state["examples"], gamma=0.5)
    explained = (solve_triangular(state["factor"], alike.T, lower=True) ** 2).sum(axis=0)
    deviations = np.sqrt(1 + PROCESS_NOISE - explained)
    return np.asarray(ndtr(alike @ state["weights"] / deviations[:, None]))


NAIVE_BAYES = VectorMethod(learn_naive_bayes, score_gaussians, dimensions=32)
CLUSTER_BAYES = VectorMethod(learn_clusters, score_clusters, dimensions=32)
MIXTURES = VectorMethod(learn_mixtures, score_gaussians, dimensions=32)
PROCESS = VectorMethod(learn_process, score_process)
BAG_BAYES = Classifier(
    "naive-bayes-bag", _("Naive Bayes on a bag of features"), ("local",), learn_bags, score_bags
)
