import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import distance as reference
from sklearn.metrics.pairwise import additive_chi2_kernel

from search.vision.measures import BLOCK_ROWS, MEASURES


def floats(values):
    return np.array(values, np.float32)


def histograms(count, seed=0):
    return floats(np.random.default_rng(seed).dirichlet(np.ones(8), count))


def from_first(name, stored):
    return MEASURES[name].fit(stored)(stored[0], stored)


@pytest.mark.parametrize("name", MEASURES)
@settings(derandomize=True, deadline=None, max_examples=10)
@given(seed=st.integers(0, 1000))
def test_distances_are_symmetric_and_least_from_a_vector_to_itself(name, seed):
    stored = histograms(12, seed)
    stored.setflags(write=False)
    distance = MEASURES[name].fit(stored)
    table = np.stack([distance(row, stored) for row in stored])
    assert table.dtype == np.float32
    assert (table >= 0).all()
    np.testing.assert_allclose(table, table.T, atol=1e-3)
    np.testing.assert_array_equal(table.argmin(axis=1), np.arange(12))


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize("stored", [histograms(0), histograms(1), np.zeros((3, 8), np.float32)], ids=len)
def test_a_collection_with_nothing_to_teach_still_gives_distances(name, stored):
    distance = MEASURES[name].fit(stored)
    assert distance(histograms(1)[0], stored).shape == (len(stored),)
    assert np.isfinite(distance(np.zeros(8, np.float32), histograms(3))).all()


@pytest.mark.parametrize("name", MEASURES)
def test_a_distance_does_not_depend_on_the_other_rows_asked_about(name):
    stored = histograms(BLOCK_ROWS + 5)
    distance = MEASURES[name].fit(stored)
    np.testing.assert_allclose(distance(stored[0], stored)[-9:], distance(stored[0], stored[-9:]), atol=1e-4)


@pytest.mark.parametrize(
    ("name", "expected"), [("city-block", 7), ("euclidean", 5), ("chebyshev", 4), ("cosine", 1 - 3 / 58**0.5)]
)
def test_worked_example(name, expected):
    assert from_first(name, floats([[1, 1], [-2, 5]]))[1] == pytest.approx(expected)


def test_cosine_ignores_length():
    assert from_first("cosine", floats([[1, 2], [10, 20], [-2, 1]])) == pytest.approx([0, 0, 1], abs=1e-6)


def test_chi_squared_agrees_with_scikit_learn():
    stored = histograms(20)
    expected = -additive_chi2_kernel(stored[:1], stored)[0] / 2
    np.testing.assert_allclose(from_first("chi-squared", stored), expected, atol=1e-6)


def test_intersection_is_what_the_histograms_do_not_share():
    stored = floats([[0.5, 0.5, 0], [0.2, 0.5, 0.3], [0, 0, 1], [2, 2, 2]])
    assert from_first("intersection", stored) == pytest.approx([0, 0.3, 1, 0])


def test_standardised_agrees_with_scipy():
    stored = histograms(20) * floats(10.0 ** np.arange(-4, 4))
    expected = reference.cdist(stored[:1], stored, "seuclidean", V=stored.var(axis=0))[0]
    np.testing.assert_allclose(from_first("standardised", stored), expected, rtol=1e-4)


def test_mahalanobis_agrees_with_scipy_given_enough_rows():
    stored = floats(np.random.default_rng(0).normal(size=(4000, 3)) @ [[1, 20, 0], [0, 10, 0.1], [0, 0, 0.2]])
    expected = reference.cdist(stored[:1], stored, "mahalanobis")[0]
    np.testing.assert_allclose(from_first("mahalanobis", stored), expected, rtol=0.01)


def test_quadratic_forgives_a_move_between_bins_that_fill_together():
    stored = histograms(200)
    stored[:, 1] = stored[:, 0] + stored[:, 1] / 10
    bins = np.eye(8, dtype=np.float32)
    related, unrelated = MEASURES["quadratic"].fit(stored)(bins[0], bins[1:3])
    assert related < 0.3
    assert unrelated == pytest.approx(2**0.5, abs=0.05)


def test_mass_counts_the_vectors_between_two():
    stored = floats([[0, 0], [1, 9], [2, 5], [50, 1]])
    expected = np.sqrt(np.mean(np.square([[1, 1], [2, 4], [3, 3], [4, 2]]), axis=1)) / 4
    assert from_first("mass", stored) == pytest.approx(expected)
    assert from_first("mass", stored**3) == pytest.approx(expected)


def test_palettes_are_compared_by_colour_and_share_whatever_their_order():
    red, near_red, blue = [50, 60, 40], [53, 60, 40], [30, 20, -60]
    stored = floats(
        [
            [*red, 0.7, *blue, 0.3],
            [*blue, 0.3, *red, 0.7],
            [*near_red, 0.7, *blue, 0.3],
            [*red, 0.2, *blue, 0.8],
        ]
    )
    _, reordered, shifted, reweighted = from_first("palette", stored)
    assert reordered == pytest.approx(0, abs=1e-3)
    assert 0.1 < shifted < 0.2
    assert reweighted == pytest.approx(0.5 * 2**0.5)
