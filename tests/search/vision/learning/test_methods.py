"""What defines each linear, Bayesian and kernel method."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from search.vision.learning import CLASSIFIERS, bayes, kernels, linear, local
from search.vision.learning.samples import sample_weights
from search.vision.learning.vectors import softmax
from tests.search.vision.learning.made import samples_of

GATE = samples_of([[0, 0], [0, 1], [1, 0], [1, 1]] * 5)
CODES = np.arange(60) % 3
POINTS = np.float32(np.eye(3)[CODES] + np.random.default_rng(0).normal(0, 0.5, (60, 3)))
UNSEEN = np.float32(np.random.default_rng(1).random((20, 3)))


def learns_gate(slug, outputs):
    return CLASSIFIERS[slug].fit(GATE, np.array(outputs * 5)).predict(GATE).tolist() == outputs * 5


def chances_of(method, points=POINTS, codes=CODES):
    scores = method.score(method.learn(points, codes), UNSEEN)
    return scores / scores.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("slug", ["linear", "logistic", "perceptron", "svm-linear"])
def test_a_hyperplane_learns_and_and_or_but_not_xor(slug):
    assert learns_gate(slug, [0, 0, 0, 1])
    assert learns_gate(slug, [0, 1, 1, 1])
    assert not learns_gate(slug, [0, 1, 1, 0])


@pytest.mark.parametrize(
    "slug",
    ["network", "knn", "svm-quadratic", "svm-cubic", "svm-rbf", "svm-level-fusion", "gaussian-process"],
)
def test_nonlinear_methods_learn_xor(slug):
    assert learns_gate(slug, [0, 1, 1, 0])


@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_predicts_as_scikit_learn_does(classes):
    points, codes = POINTS[classes > CODES], CODES[classes > CODES]
    expected = LogisticRegression(C=20).fit(points, codes).predict_proba(UNSEEN)
    np.testing.assert_allclose(chances_of(linear.LOGISTIC, points, codes), expected, atol=1e-3)


def test_naive_bayes_predicts_as_scikit_learn_does():
    smoothing = bayes.VARIANCE_FLOOR / 3 / POINTS.var(axis=0).max()
    expected = GaussianNB(var_smoothing=smoothing).fit(POINTS, CODES).predict_proba(UNSEEN)
    np.testing.assert_allclose(chances_of(bayes.NAIVE_BAYES), expected, atol=1e-4)


def test_bayes_on_clusters_gives_the_classes_shares_of_the_nearest_cluster():
    samples = samples_of([[0]] * 40 + [[1]] * 40)
    model = CLASSIFIERS["naive-bayes-clusters"].fit(samples, np.repeat([0, 1, 0, 1], [30, 10, 10, 30]))
    np.testing.assert_allclose(model.probabilities(samples_of([[0.2]])), [[0.75, 0.25]], atol=0.01)


def test_bayes_on_a_bag_multiplies_the_evidence_of_its_parts():
    def bags(*contents):
        points = tuple(np.float32([[0.5, 0.5, value] for value in bag]) for bag in contents)
        return samples_of([[0]] * len(contents), local=points)

    model = CLASSIFIERS["naive-bayes-bag"].fit(bags([0, 0, 0, 1], [0, 1, 1, 1]), np.array([0, 1]))
    chances = model.probabilities(bags([0], [0, 0], [0, 1]))
    np.testing.assert_allclose(chances[:, 0] / chances[:, 1], [3.1 / 1.1, (3.1 / 1.1) ** 2, 1], rtol=1e-4)


def test_a_mixture_follows_classes_that_one_gaussian_cannot():
    places = np.arange(120) % 4
    samples = samples_of((places + np.random.default_rng(0).normal(0, 0.05, 120))[:, None])
    for slug, succeeds in [("gaussian-mixtures", True), ("naive-bayes", False)]:
        assert (CLASSIFIERS[slug].fit(samples, places % 2).predict(samples) == places % 2).all() == succeeds


def test_the_gaussian_process_uses_the_posterior_mean_and_variance():
    process = GaussianProcessRegressor(RBF(1.0), alpha=bayes.PROCESS_NOISE, optimizer=None)
    mean, deviation = process.fit(POINTS, 2 * np.eye(3)[CODES] - 1).predict(UNSEEN, return_std=True)
    expected = norm.sf(0, mean, np.sqrt(deviation**2 + bayes.PROCESS_NOISE))
    np.testing.assert_allclose(
        chances_of(bayes.PROCESS), expected / expected.sum(1, keepdims=True), atol=1e-3
    )


def test_neighbours_outvote_an_outlier_unless_they_are_far():
    codes = np.array([1, 0, 0, 0, 0, 1, 1, 1])
    for spacing, winner in [(0.05, 0), (1, 1)]:
        state = kernels.learn_neighbours(np.float32([0, 1, 2, 3, 4, 50, 51, 52])[:, None] * spacing, codes)
        assert kernels.score_neighbours(state, np.float32([[0]])).argmax() == winner


@pytest.mark.parametrize(
    ("kernel", "reference"),
    [
        ("linear", SVC(C=4, kernel="linear")),
        ("quadratic", SVC(C=4, kernel="poly", degree=2, gamma=1, coef0=1)),
        ("cubic", SVC(C=4, kernel="poly", degree=3, gamma=1, coef0=1)),
        ("rbf", SVC(C=4, gamma=0.5)),
    ],
)
def test_svms_fused_by_class_decide_as_one_against_the_rest(kernel, reference):
    reference.set_params(class_weight=dict(enumerate(sample_weights(np.array([0, 0, 1]))[1:])))
    decisions = OneVsRestClassifier(reference).fit(POINTS, CODES).decision_function(UNSEEN)
    np.testing.assert_allclose(chances_of(kernels.svm(kernel)), softmax(2.5 * decisions), atol=0.01)


def test_fusion_by_level_averages_its_machines_decisions():
    machines = (kernels.SOFT_MARGIN, kernels.HARD_MARGIN, kernels.REGRESSION)
    logits = np.mean([np.log(chances_of(kernels.svm("rbf", [machine]))) for machine in machines], axis=0)
    np.testing.assert_allclose(chances_of(kernels.LEVEL_FUSION), softmax(logits), atol=1e-3)


def test_fusion_by_feature_tells_apart_what_neither_block_can():
    labels = np.arange(20) % 4
    samples = samples_of(GATE.features[:, :1])
    samples = replace(samples, learned=GATE.features[:, 1:])
    for slug, succeeds in [("svm-feature-fusion", True), ("svm-rbf", False), ("svm-features", False)]:
        assert (CLASSIFIERS[slug].fit(samples, labels).predict(samples) == labels).all() == succeeds


def test_a_pyramid_match_is_worth_more_the_finer_its_cell():
    points = [(0.1, 0.1, 0), (0.2, 0.2, 0), (0.4, 0.4, 0), (1, 1, 0), (0.1, 0.1, 1)]
    samples = samples_of([[0]] * 5, local=tuple(np.float32([point]) for point in points))
    pyramids = local.pyramids(samples, np.float32([[0], [1]]))
    assert local.pyramid_match(pyramids[:1], pyramids).tolist() == [[1, 1, 0.5, 0.25, 0]]


def test_the_pyramid_svm_sees_arrangement():
    upright, inverted = np.float32([[[0.5, 0.1, 0], [0.5, 0.9, 1]], [[0.5, 0.1, 1], [0.5, 0.9, 0]]])
    samples, labels = samples_of([[0]] * 4, local=(upright, inverted) * 2), np.array([0, 1, 0, 1])
    classifier = CLASSIFIERS["svm-pyramid"]
    np.testing.assert_array_equal(classifier.fit(samples, labels).predict(samples), labels)
    assert classifier.suits(samples)
    assert not classifier.suits(GATE)
