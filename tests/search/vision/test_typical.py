import numpy as np

from search.vision.arrays import unit
from search.vision.typical import NEAR_COPY, group_centres, nearest_centres, representatives

AXES = np.eye(64, dtype=np.float32)


def around(axis, count, spread=0.11):
    return unit(AXES[axis] + np.random.default_rng(axis).normal(0, spread, (count, 64)))


def choose(vectors, shown=AXES[:0]):
    return representatives(vectors, 3, shown, np.zeros(len(vectors), np.float32))


def test_the_lead_is_typical_and_the_others_vary_without_being_oddities():
    vectors = np.vstack([AXES[60:], around(0, 20), around(1, 16)])
    lead, *sides = choose(vectors)
    assert 4 <= lead < 24
    assert min(sides) >= 4
    assert max(sides) >= 24


def test_copies_are_shown_once_and_a_neighbours_picture_only_for_want_of_another():
    copies = around(0, 5, spread=0.01)
    assert (copies @ copies.T).min() > NEAR_COPY
    assert len(choose(copies)) == len(choose(copies, shown=AXES[:1])) == 1
    vectors = np.vstack([copies, AXES[9:10]])
    assert (choose(vectors)[0] < 5, choose(vectors, shown=AXES[:1])[0]) == (True, 5)


def test_groups_keep_their_numbers_as_works_arrive():
    vectors = np.vstack([around(axis, 10) for axis in range(4)])
    centres = group_centres(vectors, 4)
    numbers = nearest_centres(vectors, centres)
    assert sorted(map(len, map(set, numbers.reshape(4, 10).T))) == [4] * 10
    later = group_centres(np.vstack([around(3, 25), vectors[::-1]]), 4, centres)
    assert (nearest_centres(vectors, later) == numbers).all()


def test_identical_pictures_make_one_group():
    assert len(group_centres(np.tile(AXES[0], (9, 1)), 3)) == 1
