from dataclasses import replace

import numpy as np
import pytest

from search.vision.learning import CLASSIFIERS, TooFewPictures, cross_validate
from search.vision.learning.samples import thinned
from tests.search.vision.learning.made import blobs, samples_of

LINEAR = CLASSIFIERS["linear"]


def test_a_mislabelled_sample_is_the_worst_mistake():
    samples, labels = blobs((15, 15))
    labels[3] = 4
    result = cross_validate(LINEAR, samples, labels)
    assert result.confusion.tolist() == [[14, 0], [1, 15]]
    assert (result.mistakes.tolist(), result.predicted[3]) == ([3], -1)
    assert result.macro_f1 == pytest.approx((28 / 29 + 30 / 31) / 2)


def test_regions_of_one_picture_never_vouch_for_each_other():
    copies = np.random.default_rng(0).normal(size=(40, 8)).repeat(5, axis=0)
    pictures = np.arange(200) // 5
    assert cross_validate(CLASSIFIERS["knn"], samples_of(copies), pictures % 2).macro_f1 > 0.9
    assert (
        cross_validate(CLASSIFIERS["knn"], samples_of(copies, pictures=pictures), pictures % 2).macro_f1 < 0.7
    )


def test_two_pictures_of_a_class_are_enough_and_one_is_not_counted():
    samples, labels = blobs((30, 2, 2, 4), noise=0.05)
    result = cross_validate(LINEAR, replace(samples, pictures=samples.pictures.clip(max=34)), labels)
    assert (result.tested.tolist(), result.macro_f1) == ([True, True, True, False], 1)


def test_too_few_pictures():
    samples, labels = blobs((2, 2))
    result = cross_validate(LINEAR, replace(samples, pictures=np.array([1, 2, 2, 2])), labels)
    assert isinstance(result, TooFewPictures)
    assert result.scarce.tolist() == [4]
    assert isinstance(cross_validate(LINEAR, samples.take(np.arange(0)), labels[:0]), TooFewPictures)


def test_thinning_spares_small_classes():
    codes = np.repeat([0, 1, 2], [500, 100, 2])
    assert np.bincount(codes[thinned(codes, 62)]).tolist() == [30, 30, 2]


def test_bad_samples_are_refused():
    with pytest.raises(ValueError, match="finite"):
        samples_of([[np.nan]])
    with pytest.raises(ValueError, match="one row"):
        samples_of([[0]], pictures=[1, 2])
    model = CLASSIFIERS["cart"].fit(samples_of([[0], [1]], ["area"]), np.array([0, 1]))
    with pytest.raises(ValueError, match="other features"):
        model.probabilities(samples_of([[0]], ["hue"]))
