from math import log

import numpy as np
import pytest

from search.vision.term_weights import (
    area_weights,
    inverse_document_frequency,
    learn_companions,
    position_weights,
    relationship_weights,
    term_frequencies,
)

KANGAROO, TREE, GRASS, SKY = range(4)


def test_tf_idf():
    assert term_frequencies([TREE, TREE, TREE, SKY]) == {TREE: 0.75, SKY: 0.25}
    assert [inverse_document_frequency(100, count) for count in (10, 100, 0)] == [log(10), 0, 0]


def test_one_companion_doubles_a_weight_and_two_triple_it():
    trees, grass = np.array([1, 1, 2]), np.array([2, 3])
    assert relationship_weights(np.arange(3), [trees, grass]).tolist() == [1, 2, 3]


def test_position_weight_falls_from_two_to_zero():
    xs, ys = np.array([(0.5, 0), (0.75, 0.5), (1, 1)]).T
    assert position_weights(np.arange(3), xs, ys, (0.5, 0)) == pytest.approx([2, 1, 0])


def test_areas_and_positions_add_over_a_pictures_regions():
    assert area_weights(np.array([0, 0, 1, 1]), np.array([0.2, 0.1, 0.7, 0.7])) == pytest.approx([0.3, 1])
    xs, ys = np.array([(0.5, 0), (0.75, 0.5)]).T
    assert position_weights(np.array([0, 0]), xs, ys, (0.5, 0)) == pytest.approx([3])


def test_companions_go_together_more_than_by_chance():
    pictures = [{KANGAROO, GRASS, SKY}, {KANGAROO, GRASS, SKY, TREE}, {SKY}, {TREE, SKY}]
    assert learn_companions(pictures) == {KANGAROO: {GRASS}, GRASS: {KANGAROO}, TREE: set(), SKY: set()}
