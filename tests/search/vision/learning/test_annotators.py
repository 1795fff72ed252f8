import io
from itertools import combinations

import numpy as np
import pytest

from search.vision.learning.annotators import ANNOTATORS, load_caption_model

WORDS = ("boat", "cow", "sky", "tree", "wall")
BLOBS = np.float32([[2, 1], [0, 1]])
CAPTIONS = np.float32([[1, 1], [0, 1]])


def bag(things, random):
    return np.float32(np.eye(5)[list(things)] + random.normal(0, 0.05, (len(things), 5)))


def annotate(slug, blobs):
    scores = ANNOTATORS[slug].score(ANNOTATORS[slug].learn(BLOBS, CAPTIONS), np.float32([blobs]))[0]
    return scores / scores.sum()


@pytest.mark.parametrize("annotator", ANNOTATORS.values(), ids=ANNOTATORS)
def test_names_things_that_were_only_ever_captioned_in_pairs(annotator):
    random = np.random.default_rng(0)
    pairs = list(combinations(range(5), 2))
    captions = [{WORDS[thing] for thing in pair} for pair in pairs]
    model = annotator.fit([bag(pair, random) for pair in pairs] + [bag([0], random)], [*captions, set()])
    unseen = [bag([thing] * 2, random) for thing in range(5)] + [bag([], random)]
    chances = model.probabilities(unseen)
    assert tuple(model.vocabulary[word] for word in chances[:5].argmax(axis=1)) == WORDS
    np.testing.assert_allclose(chances.sum(axis=1), [1, 1, 1, 1, 1, 0], atol=1e-5)
    assert model.probabilities([]).shape == (0, 5)

    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **model.save())
    file.seek(0)
    np.testing.assert_array_equal(load_caption_model(np.load(file)).probabilities(unseen), chances)


def test_co_occurrence_counts_a_blob_once_and_joint_probability_by_its_share():
    first, second = np.array([1 / 2, 1 / 2]), np.array([1 / 3, 2 / 3])
    np.testing.assert_allclose(annotate("co-occurrence", [3, 1]), (first + second) / 2, rtol=1e-5)
    np.testing.assert_allclose(annotate("joint", [3, 1]), (3 * first + second) / 4, rtol=1e-5)


def test_relevance_is_the_sum_over_pictures_of_word_and_blob_probabilities():
    joint = sum(
        (0.9 * caption / size + 0.1 * np.array([1, 2]) / 7)
        * np.prod((0.1 * blobs / size + 0.9 * np.array([2, 2]) / 7) ** [3, 1])
        for blobs, caption, size in zip(BLOBS, CAPTIONS, (5, 2), strict=True)
    )
    np.testing.assert_allclose(annotate("relevance", [3, 1]), joint / joint.sum(), rtol=1e-5)


def test_nothing_to_learn_from_is_refused():
    with pytest.raises(ValueError, match="regions and words"):
        ANNOTATORS["joint"].fit([np.ones((1, 2), np.float32)], [set()])
