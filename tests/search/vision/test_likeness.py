import numpy as np
import pytest

from search.vision.arrays import unit
from search.vision.depiction import depiction
from search.vision.likeness import joined, likeness, parted

DICE = np.random.default_rng(3)


def ranking(candidates, liked, unliked=(), reach=0.9):
    unliked = np.array(unliked, np.float32).reshape(-1, candidates.shape[1])
    scores = likeness(np.array(liked), unliked, candidates.__matmul__, candidates.__getitem__, reach)
    assert ((scores >= 0) & (scores <= 1)).all()
    return np.argsort(-scores, kind="stable")


def around(centre, count, noise):
    return unit(centre + noise * unit(DICE.normal(size=(count, 64))))


def test_likeness_passes_along_a_chain_of_small_changes():
    angles = np.linspace(0, 1.4, 31)
    chain = unit(np.column_stack([np.cos(angles), np.sin(angles), np.zeros((31, 62))]))
    strangers = around(0.5 * np.eye(64)[0] + np.eye(64)[9], 40, 0.3)
    candidates = np.vstack([chain[1:], strangers])
    assert set(ranking(candidates, chain[:1])[:30]) == set(range(30))
    assert set(ranking(candidates, chain[:1], reach=0)[:30]) != set(range(30))


def test_a_few_true_neighbours_are_not_drowned_by_a_crowd_nearby():
    views = around(np.eye(64)[0], 3, 0.6)
    crowd = around(0.8 * np.eye(64)[0] + np.eye(64)[1], 100, 0.3)
    assert set(ranking(np.vstack([crowd, views[1:]]), views[:1])[:2]) == {100, 101}


def test_marks_pull_one_group_ahead_of_another():
    left, right = (around(np.eye(64)[0] + 0.6 * np.eye(64)[axis], 30, 0.5) for axis in (1, 2))
    candidates, between = np.vstack([left[1:], right[1:]]), unit(left.mean(axis=0) + right.mean(axis=0))
    assert (ranking(candidates, [between, left[0]], [right[0]])[:25] < 29).all()
    assert (ranking(candidates, [between, right[0]], [left[0]])[:25] >= 29).all()


@pytest.mark.parametrize("count", [0, 1, 21, 401])
def test_any_number_of_candidates_even_identical_ones(count):
    example = around(0, 1, 1)
    assert sorted(ranking(np.repeat(example, count, axis=0), [example[0]] * 2)) == list(range(count))


def test_parts_add_up_to_the_joined_cosine():
    parts, weights = [unit(DICE.normal(size=(5, width))) for width in (3, 8)], [1, 3]
    whole = joined(parts, weights)
    pieces = parted(whole[0], [3, 8], weights)
    expected = (parts[0] @ parts[0][0] + 3 * parts[1] @ parts[1][0]) / 4
    np.testing.assert_allclose(whole @ whole[0], expected, atol=1e-6)
    np.testing.assert_allclose(parts[0] @ pieces[0] + parts[1] @ pieces[1], expected, atol=1e-6)


def test_a_picture_close_to_every_text_or_to_an_excluded_word_scores_less():
    cosines, usual = np.full(3, 0.13, np.float32), np.full(3, 0.09, np.float32)
    raised = np.array([0, 0.03, 0], np.float32)
    assert depiction(cosines, usual + raised)[0].argmin() == 1
    assert depiction(cosines, usual, unwanted=raised)[0].argmin() == 1


@pytest.mark.parametrize("count", [4, 5000, 100_000])
def test_chance_matches_are_weak_in_a_collection_of_any_size(count):
    cosines, usual = DICE.normal(0.02, 0.018, count).astype(np.float32), np.full(count, 0.09, np.float32)
    assert not depiction(cosines, usual)[1].any()
    cosines[2] = 0.13
    assert np.flatnonzero(depiction(cosines, usual)[1]).tolist() == [2]
