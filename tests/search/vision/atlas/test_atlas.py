import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search.vision.atlas import packing
from search.vision.atlas.embedding import Anchors, nearest_pairs
from search.vision.atlas.naming import names_among, usual_shares, year_marks
from search.vision.atlas.quadtree import Quadtree

quickly = settings(derandomize=True, deadline=None, max_examples=25)


@st.composite
def points(draw):
    """Anything from one point to some hundreds, spread out or lying on top of each other."""
    random = np.random.default_rng(draw(st.integers(0, 99)))
    count, span = draw(st.sampled_from([1, 2, 5, 37, 400])), draw(st.sampled_from([1, 3, 1000]))
    return random.integers(0, span, (count, 2)).astype(np.float32)


def are_distinct(cells):
    return len(np.unique(cells, axis=0)) == len(cells)


def clusters(count, seed=0):
    kinds = np.arange(count) % 4
    return (4 * np.eye(20)[kinds] + np.random.default_rng(seed).normal(0, 0.4, (count, 20))).astype(
        np.float32
    ), kinds


def share_beside_their_like(cells, kinds):
    gaps = np.square(cells[:, None] - cells).sum(axis=2) + 10**6 * np.eye(len(cells))
    return (kinds[gaps.argmin(axis=1)] == kinds).mean()


@quickly
@given(points())
def test_every_packing_gives_each_point_a_cell_of_its_own(points):
    for cells in (
        packing.islands(points),
        packing.huddle(points),
        packing.scatter(*points.T),
        packing.skyline(points[:, 0]),
    ):
        assert cells.shape == points.shape
        assert are_distinct(cells)


@quickly
@given(points())
def test_axes_keep_their_order(points):
    across, up = points.T
    order = np.argsort(across, kind="stable")
    cells = packing.scatter(across, up)
    assert (np.diff(cells[order, 0]) >= 0).all()
    assert (np.diff(packing.skyline(across)[order, 0]) >= 0).all()
    is_higher_in_column = (cells[:, None, 0] == cells[:, 0]) & (up[:, None] > up)
    assert (cells[:, None, 1] < cells[:, 1])[is_higher_in_column].all()


@quickly
@given(points(), points())
def test_newcomers_take_free_cells_whoever_comes_after_them(old, new):
    taken, wanted = packing.scatter(*old.T), (new % 20).astype(np.int64) - [0, 20]
    for settle in (packing.settle, packing.settle_in_columns):
        cells = settle(taken, wanted)
        assert are_distinct(np.vstack([taken, cells]))
        assert (settle(taken, wanted[:1]) == cells[:1]).all()
    assert (cells[:, 0] == wanted[:, 0]).all()


@pytest.mark.parametrize("roughly", [True, False])
def test_like_lies_beside_like_though_only_a_few_are_anchors(roughly):
    vectors, kinds = clusters(400)
    anchors = Anchors(vectors[:61])
    cells = packing.islands(anchors.follow(anchors.plane(quickly=roughly), vectors)[0])
    assert share_beside_their_like(cells, kinds) > (0.7 if roughly else 0.9)


def test_a_line_keeps_each_cluster_in_one_run_and_links_stay_within_it():
    vectors, kinds = clusters(80)
    assert np.count_nonzero(np.diff(kinds[Anchors(vectors).line()[:, 0].argsort()])) == 3
    pairs = nearest_pairs(vectors, 2)
    assert len(pairs) >= 80
    assert all(kinds[a] == kinds[b] for a, b, _ in pairs)


@quickly
@given(points())
def test_each_level_accounts_for_every_cell_and_keeps_the_leaders_of_the_one_above(points):
    cells = packing.huddle(points)
    tree, merits, above = Quadtree(cells), np.random.default_rng(0).random(len(cells)), set()
    for level in (16, 3, 2, 1, 0):
        tiles = np.unique(cells >> (level + 3), axis=0).tolist()
        found = [tree.leaders(level, tile, merits) for tile in tiles]
        leaders, counts = map(np.concatenate, zip(*found, strict=True))
        assert are_distinct(cells[leaders] >> level)
        assert counts.sum() == len(cells)
        assert above <= (above := set(leaders))
    assert len(above) == len(cells)


def test_a_name_goes_where_its_bearers_are_and_a_word_that_all_bear_names_nothing():
    spots = np.mgrid[:20, :10].reshape(2, -1).T.astype(np.float32)
    terms = [{"painting", "ship" if x < 5 else "horse" if x > 14 else f"rare {x} {y}"} for x, y in spots]
    names = {name.text: name.point[0] for name in names_among(spots, terms, usual_shares(terms), 5)}
    assert names.keys() == {"ship", "horse"}
    assert names["ship"] < 5 < 14 < names["horse"]


def test_an_axis_is_marked_with_the_roundest_year_that_each_column_passes():
    years = np.array([-40, 1496, 1503, 1503, 1503, 1527], np.float32)
    assert year_marks(np.arange(6), years) == [(0, -40, 10), (1, 1000, 1000), (2, 1500, 500), (5, 1520, 10)]
