from dataclasses import replace

import numpy as np
import pytest

from search.vision.learning import CLASSIFIERS
from search.vision.learning.patterns import Limits, Pattern, learn_patterns, pattern_model, veto
from tests.search.vision.learning.made import blobs, samples_of


def test_similarity_is_one_less_the_weighted_distance_and_never_negative():
    pattern = Pattern({"a": 1, "b": 10, "c": 0}, {"a": 0.75, "b": 0.25, "c": 0}, {"a": 2, "b": 10, "c": 1})
    rows = np.float32([[1, 10, 99], [2, 10, 0], [1, 99, 0], [-99, 99, 0]])
    expected = [1, 1 - np.sqrt(0.75 * 0.25), 0.5, 0]
    np.testing.assert_allclose(pattern.similarity(rows, ("a", "b", "c")), expected, atol=1e-6)


def test_a_weight_must_be_from_zero_to_one():
    with pytest.raises(ValueError, match="“area” is 2"):
        Pattern({"area": 1}, {"area": 2}, {"area": 1})


def test_telling_features_weigh_most():
    weights = learn_patterns(*blobs((40, 40)))[4].weights
    assert min(weights["x1"], weights["x2"]) > 0.7
    assert max(weights["x3"], weights["x4"]) < 0.25
    assert weights["x6"] == 0


def test_k_means_is_not_drawn_off_by_strays():
    samples, labels = samples_of([[1]] * 7 + [[9]] * 1), np.zeros(8, int)
    assert learn_patterns(samples, labels)[0].vector == {"x1": 2}
    assert learn_patterns(samples, labels, k_means=True)[0].vector == pytest.approx({"x1": 1})


def test_learned_limits_admit_the_examples_and_not_what_is_unlike_or_elsewhere():
    samples, labels = blobs((20, 20))
    heights = np.where(labels == 4, 0.2, 0.8)
    samples = replace(samples, centres=np.float32([np.linspace(0, 1, 40), heights]).T)
    limits = learn_patterns(samples, labels)[4].limits
    for kept in (Limits(limits.ranges), Limits(location=limits.location)):
        np.testing.assert_array_equal(kept.allow(samples), labels == 4)


def test_edited_patterns_change_the_classifier():
    samples, labels = blobs((10, 10))
    patterns, names = learn_patterns(samples, labels), samples.feature_names
    fitted = CLASSIFIERS["pattern"].fit(samples, labels).probabilities(samples)
    np.testing.assert_array_equal(pattern_model(patterns, names).probabilities(samples), fitted)
    swapped = {label: replace(patterns[label], vector=patterns[3 - label].vector) for label in patterns}
    np.testing.assert_array_equal(pattern_model(swapped, names).predict(samples), 3 - labels)


def test_a_veto_removes_only_the_class_whose_limits_are_broken():
    samples = samples_of([[0.1], [2], [0.1]], ["area"], centres=[[0.5, 0.3], [0.5, 0.3], [0.5, 0.9]])
    limits = {7: Limits({"area": (-np.inf, 0.1)}, (0, 0, 1, 0.3))}
    vetoed = veto(np.float32([[0.25, 0.75]] * 3), np.array([2, 7]), samples, limits)
    assert vetoed.tolist() == [[0.25, 0.75], [0.25, 0], [0.25, 0]]
    with pytest.raises(ValueError, match="“size”"):
        Limits({"size": (0, 1)}).allow(samples)
