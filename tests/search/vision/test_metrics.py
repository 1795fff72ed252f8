import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score

from search.vision import metrics

HITS = np.array([1, 0, 1, 0, 0, 0, 0, 0, 1, 0], bool)
RELEVANT = 4


def test_precision_and_recall():
    assert metrics.precision(HITS, 5) == 2 / 5
    assert metrics.recall(HITS, RELEVANT, 5) == 2 / 4


def test_a_short_list_earns_nothing_for_its_empty_places():
    assert metrics.precision(np.ones(2, bool), 10) == 0.2


def test_f_measure_and_average_precision_agree_with_scikit_learn():
    hits, places = np.random.default_rng(0).random(60) < 0.3, np.arange(60)
    assert metrics.f_measure(hits, hits.sum(), 20) == pytest.approx(f1_score(hits, places < 20))
    assert metrics.average_precision(hits, hits.sum()) == pytest.approx(
        average_precision_score(hits, -places)
    )


def test_mean_average_precision_counts_what_was_never_found():
    queries = [(HITS, RELEVANT), (np.ones(2, bool), 2)]
    assert metrics.mean_average_precision(queries) == pytest.approx(((1 + 2 / 3 + 3 / 9) / 4 + 1) / 2)


def test_the_curve_steps_down_at_each_hit_and_ends_at_zero_if_one_is_missed():
    expected = [1] * 6 + [2 / 3] * 5 + [1 / 3] * 5 + [0] * 5
    assert metrics.precision_recall_curve(HITS, RELEVANT) == pytest.approx(expected)


def test_the_curve_takes_the_best_precision_still_to_come():
    assert metrics.precision_recall_curve(np.array([False, True, True]), 2) == pytest.approx([2 / 3] * 21)


def test_bullseye_looks_twice_as_deep_as_there_are_relevant_items():
    assert metrics.bullseye(HITS, 4) == 2 / 4
    assert metrics.bullseye(HITS, 5) == 3 / 5


def test_average_rank_puts_the_missed_after_the_list():
    assert metrics.average_rank(HITS, RELEVANT) == (1 + 3 + 9 + 11) / 4


def test_an_empty_list_scores_zero():
    nothing = np.zeros(0, bool)
    assert metrics.average_precision(nothing, 3) == metrics.bullseye(nothing, 3) == 0
    assert not metrics.precision_recall_curve(nothing, 3).any()


def test_weighted_hits_counts_each_judge():
    assert metrics.weighted_hits(np.array([2, 0]), np.array([1, 3, 4, 0], np.float32)) == 5 / 8


def test_similarity_ranking_rewards_the_judges_order():
    unanimous = 5 * np.eye(3, dtype=np.float32)
    assert metrics.similarity_ranking(np.array([0, 1, 2]), unanimous) == 1
    assert metrics.similarity_ranking(np.array([2, 1, 0]), unanimous) == pytest.approx(1 / 3)


def test_similarity_ranking_is_lenient_where_the_judges_disagree():
    divided = np.array([[1, 4, 0, 0, 0, 0, 5]], np.float32)
    assert metrics.similarity_ranking(np.array([0]), divided) == pytest.approx(0.5)
