from math import log

import pytest

from search.vision.learning.term_weights import (
    Occurrence,
    inverse_document_frequency,
    learn_companions,
    position_weight,
    term_frequencies,
    term_weights,
)

KANGAROO, TREE, GRASS, SKY = range(4)


def test_tf_idf():
    assert term_frequencies([TREE, TREE, TREE, SKY]) == {TREE: 0.75, SKY: 0.25}
    assert [inverse_document_frequency(100, count) for count in (10, 100, 0)] == [log(10), 0, 0]


@pytest.mark.parametrize(("others", "factor"), [([], 1), ([SKY], 1), ([TREE, TREE], 2), ([TREE, GRASS], 3)])
def test_one_companion_doubles_a_weight_and_two_triple_it(others, factor):
    regions = [Occurrence(term, 0.1, (0.5, 0.5)) for term in (KANGAROO, *others)]
    assert term_weights(regions, {}, {KANGAROO: {TREE, GRASS}})[KANGAROO] == pytest.approx(0.1 * 2 * factor)


def test_position_weight_falls_from_two_to_zero():
    weights = [position_weight([Occurrence(SKY, 1, at)], (0.5, 0)) for at in [(0.5, 0), (0.75, 0.5), (1, 1)]]
    assert weights == pytest.approx([2, 1, 0])


def test_areas_and_positions_add_over_a_terms_regions():
    regions = [Occurrence(SKY, 0.2, (0.5, 0)), Occurrence(SKY, 0.1, (0.75, 0.5))]
    assert term_weights(regions, {SKY: (0.5, 0)}, {}) == pytest.approx({SKY: 0.3 * 3})


def test_companions_go_together_more_than_by_chance():
    pictures = [{KANGAROO, GRASS, SKY}, {KANGAROO, GRASS, SKY, TREE}, {SKY}, {TREE, SKY}]
    assert learn_companions(pictures) == {KANGAROO: {GRASS}, GRASS: {KANGAROO}, TREE: set(), SKY: set()}
