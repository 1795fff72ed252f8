import numpy as np
import pytest

from search.vision.indexes import MINKOWSKI_ORDERS, ListIndex, TreeIndex

BOOK_POINTS = np.array(
    [(56, 2), (36, 91), (52, 76), (2, 19), (11, 31), (61, 81), (85, 72), (71, 71), (51, 52), (26, 41)],
    np.float32,
)
either_index = pytest.mark.parametrize("index", [ListIndex, TreeIndex])


@either_index
@pytest.mark.parametrize("measure", MINKOWSKI_ORDERS)
def test_agrees_with_an_exact_scan(index, measure):
    vectors, queries = np.split(np.random.default_rng(0).random((510, 6), np.float32), [500])
    built = index(vectors, measure)
    for query in queries:
        exact = np.linalg.norm(vectors - query, MINKOWSKI_ORDERS[measure], axis=1)
        rows, distances = built.nearest(query, 10)
        np.testing.assert_array_equal(rows, exact.argsort()[:10])
        np.testing.assert_allclose(distances, exact[rows], rtol=1e-5)


@either_index
def test_finds_the_nearest_of_the_books_points(index):
    rows, distances = index(BOOK_POINTS, "euclidean").nearest(np.array([55, 80], np.float32), 1)
    assert (rows.tolist(), distances.tolist()) == ([2], [5])


@either_index
@pytest.mark.parametrize("stored", [0, 1, 10])
def test_gives_all_it_has_when_asked_for_more(index, stored):
    rows, _ = index(BOOK_POINTS[:stored], "euclidean").nearest(BOOK_POINTS[0], 50)
    assert sorted(rows) == list(range(stored))


def test_the_tree_refuses_a_measure_that_it_cannot_prune_by():
    with pytest.raises(ValueError, match="not cosine"):
        TreeIndex(BOOK_POINTS, "cosine")
