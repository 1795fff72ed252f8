from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search.vision.layout import matching, pcv
from search.vision.layout.regions import Group, RegionIndex, rows_of
from search.vision.layout.relative import pair_anywhere

seeded = settings(derandomize=True, deadline=None, max_examples=12)
seeds = st.integers(0, 10**6)


def scattered(dice, count):
    sides = dice.uniform(0.05, 0.4, (count, 2))
    return rows_of(np.hstack([dice.uniform(0, 1 - sides), sides]))


def group_of(targets, owners, regions, pictures, first=0):
    weights = np.tile(matching.plain_weights(), (len(targets), 1))
    return Group(
        [*range(first, first + len(targets))], targets, weights, RegionIndex(owners, regions, pictures)
    )


def random_groups(seed, pictures):
    """The objects of the first label crowd together, so that they compete for regions."""
    dice, count = np.random.default_rng(seed), 2 * pictures
    crowd = scattered(dice, 1) + dice.normal(0, 0.03, (3, 5)).astype(np.float32)
    return [
        group_of(targets, dice.integers(0, pictures, count), scattered(dice, count), pictures, first)
        for targets, first in ((crowd, 0), (scattered(dice, 1), 3))
    ]


def by_trying_every_pairing(group, picture):
    table = matching.gently(group.costs(group.index.of_picture(picture)))
    table = table if len(table) <= table.shape[1] else table.T
    rows, columns = map(range, table.shape)
    return max(table[rows, list(chosen)].sum() for chosen in permutations(columns, len(rows)))


@seeded
@given(seeds)
def test_the_assignment_is_the_best_of_all_pairings(seed):
    groups = random_groups(seed, 12)
    best = [sum(by_trying_every_pairing(group, picture) for group in groups) / 4 for picture in range(12)]
    assert matching.mean_likenesses(groups, np.arange(12)) == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize("likeness", [matching.gently, pcv.linearly])
@seeded
@given(seed=seeds)
def test_the_bound_never_loses_the_exact_best(likeness, seed):
    groups, factors = random_groups(seed, 400), np.random.default_rng(seed).uniform(0.5, 1, 400)
    exact = matching.mean_likenesses(groups, np.arange(400), likeness)
    assert (matching.upper_bounds(groups, likeness) >= exact - 1e-4).all()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matching, "BATCH", 4)
        scores = matching.rank(groups, factors, 10, likeness)
    best = np.argsort(-exact * factors)[:10]
    assert np.argsort(-scores)[:10].tolist() == best.tolist()
    assert scores[best] == pytest.approx((exact * factors)[best])
    assert (scores > exact * factors + 1e-3).any(), "the bound spared no picture"


def test_the_signature_ignores_what_a_picture_holds_besides():
    dice = np.random.default_rng(0)
    group = group_of(scattered(dice, 2), np.repeat([1, 2, 3], [1, 2, 30]), scattered(dice, 33), 4)
    assert matching.signature_overlap([group]).tolist() == [0, 1, 2, 2]


def posed(rows, angle, scale, is_mirrored):
    points = (rows[:, 0] * (-1 if is_mirrored else 1) + 1j * rows[:, 1]) * scale * np.exp(1j * angle) + 0.3
    return np.column_stack([points.real, points.imag, rows[:, 2:4] + np.log(scale), rows[:, 4]]).astype("f")


@seeded
@given(seeds, st.floats(0, 6.28), st.floats(0.3, 2), st.booleans())
def test_an_arrangement_is_found_among_other_regions_in_any_pose(seed, angle, scale, is_mirrored):
    dice = np.random.default_rng(seed)
    targets = scattered(dice, 5)
    targets[:, 3] = targets[:, 2]
    regions = np.vstack([posed(targets, angle, scale, is_mirrored), scattered(dice, 15)])
    groups = [group_of(targets, np.repeat([0, 1], 10), regions, 3)]
    likeness, answers = pair_anywhere(groups, 0)
    assert likeness == pytest.approx(1, abs=1e-3)
    assert rows_of([answers[number] for number in range(5)]) == pytest.approx(regions[:5], abs=1e-4)
    assert pair_anywhere(groups, 1)[0] < 0.9
    assert pair_anywhere(groups, 2) == (0, {})


def test_a_lone_object_is_compared_by_its_proportions():
    regions = rows_of([[0.6, 0.1, 0.1, 0.4], [0.1, 0.1, 0.3, 0.3]])
    groups = [group_of(rows_of([[0, 0, 0.8, 0.2]]), np.arange(2), regions, 2)]
    assert pair_anywhere(groups, 0)[0] == pytest.approx(1, abs=1e-3)
    assert pair_anywhere(groups, 1)[0] < 0.5


def test_triples_measure_angles_from_the_longest_line():
    triples = pcv.triples(np.array([3, 1, 2]), np.array([[0.5, 0.5], [0, 0], [1, 0]]))
    assert triples == pytest.approx(np.array([[1, 2, 0], [1, 3, 45], [2, 3, 135]]))


@seeded
@given(seeds, st.floats(0, 6.28), st.booleans())
def test_the_pcv_ignores_the_pose_and_the_order_of_objects(seed, angle, is_mirrored):
    labels, rows = np.array([1, 1, 2, 5, 9]), scattered(np.random.default_rng(seed), 5)
    vector = pcv.principal_vector(labels, rows[:, :2])
    other = pcv.principal_vector(labels[::-1], posed(rows, angle, 0.5, is_mirrored)[::-1, :2])
    assert other == pytest.approx(vector, abs=1e-3)
    assert vector[2] > 0.9, "as published, the angle swamps the labels"
