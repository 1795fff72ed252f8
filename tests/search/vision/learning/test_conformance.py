import io

import numpy as np
import pytest
from sklearn.metrics import f1_score

from search.vision.learning import CLASSIFIERS, Samples, load_model
from tests.search.vision.learning.made import blobs, samples_of

pytestmark = pytest.mark.filterwarnings("error")
every_classifier = pytest.mark.parametrize("classifier", CLASSIFIERS.values(), ids=CLASSIFIERS)


def assert_are_probabilities(chances, shape):
    assert (chances.shape, chances.dtype) == (shape, np.float32)
    assert (chances >= 0).all()
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-5)


@every_classifier
@pytest.mark.parametrize("sizes", [(20, 20), (150, 12, 8)])
def test_learns_and_is_the_same_when_refitted_or_loaded(classifier, sizes):
    samples, labels = blobs(sizes)
    unseen, truth = blobs([20] * len(sizes), seed=1)
    model = classifier.fit(samples, labels)
    chances = model.probabilities(unseen)
    assert_are_probabilities(chances, (len(unseen), len(sizes)))
    assert f1_score(truth, model.predict(unseen), average="macro") > 0.85

    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **model.save())
    file.seek(0)
    np.testing.assert_array_equal(load_model(np.load(file)).probabilities(unseen), chances)
    np.testing.assert_array_equal(classifier.fit(samples, labels).probabilities(unseen), chances)
    assert model.probabilities(unseen.take(np.arange(0))).shape == (0, len(sizes))


@every_classifier
@pytest.mark.parametrize("sizes", [(3,), (1, 1), (2, 1, 2), (40, 2, 1)])
def test_recalls_classes_of_one_or_two_examples(classifier, sizes):
    samples, labels = blobs(sizes, noise=0.03)
    model = classifier.fit(samples, labels)
    assert_are_probabilities(model.probabilities(samples), (len(samples), len(sizes)))
    np.testing.assert_array_equal(model.predict(samples), labels)


@every_classifier
def test_copes_with_samples_that_are_all_alike(classifier):
    samples = samples_of(np.full((6, 3), 0.1), local=(np.ones((1, 4), np.float32),) * 6)
    model = classifier.fit(samples, np.array([0, 0, 0, 1, 1, 2]))
    assert_are_probabilities(model.probabilities(samples), (6, 3))


@every_classifier
def test_reads_only_the_blocks_that_it_declares(classifier):
    samples, labels = blobs((8, 8))
    other, _ = blobs((1, 15), seed=2)
    blocks = {
        block: getattr(samples if block in classifier.reads else other, block)
        for block in ("learned", "features", "local")
    }
    model = classifier.fit(samples, labels)
    mixed = Samples(**vars(samples) | blocks)
    np.testing.assert_array_equal(model.probabilities(mixed), model.probabilities(samples))
