import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from search.vision.learning import CLASSIFIERS, growing
from search.vision.learning.growing import Node
from search.vision.learning.samples import sample_weights
from search.vision.learning.trees import LEAF_COST, TREES, boxes, leaf_values, regression_tree, tree_rules
from tests.search.vision.learning.made import blobs, samples_of

# Quinlan's (1986) fourteen Saturdays: outlook (sunny, overcast, rain), temperature, humid, windy, and play.
DAYS = "02100 02110 12101 21101 20001 20010 10011 01100 00001 21001 01011 11111 12001 21110"
WEATHER = np.float32([list(map(int, day)) for day in DAYS.split()])
VOTES = np.eye(2, dtype=np.float32)[WEATHER[:, 4].astype(int)]


def test_splitting_criteria_give_the_known_values():
    outlook = np.float32([[3, 2], [0, 4], [2, 3]])
    assert growing.entropy(outlook.sum(axis=0)) == pytest.approx(0.940, abs=1e-3)
    assert growing.information_gain(outlook) == pytest.approx(0.247, abs=1e-3)
    assert growing.gain_ratio(outlook) == pytest.approx(0.156, abs=1e-3)
    assert growing.twoing(np.float32([[3, 1, 0], [0, 2, 4]])) == pytest.approx(0.4 * 0.6 / 4 * 1.5**2)


def test_id3_grows_quinlans_tree():
    root = growing.id3(WEATHER[:, :4], VOTES)
    sunny, overcast, rain = root.children
    assert (root.feature, sunny.feature, overcast.children, rain.feature) == (0, 2, (), 3)
    np.testing.assert_array_equal(leaf_values(boxes(5, root), WEATHER).argmax(axis=1), WEATHER[:, 4])


def test_c45_chooses_by_ratio_where_gain_would_choose_otherwise():
    even = [0] * 8 + [1] * 2 + [0] * 2 + [1] * 8
    lopsided = [0] * 4 + [1] * 16
    features = np.float32([even, lopsided, [0, 1] * 10]).T
    votes = np.eye(2, dtype=np.float32).repeat(10, axis=0)
    assert growing.by_information_gain(growing.quantisation_cuts(features), features, votes)[0] == 0
    assert growing.by_gain_ratio(features, votes) == (1, (0.5,))


def test_pessimistic_pruning_follows_quinlans_voting_example():
    leaves = tuple(Node(np.float32(counts)) for counts in ([6, 0], [9, 0], [0, 1]))
    errors = [growing.pessimistic_errors(leaf.value) for leaf in leaves]
    assert errors == pytest.approx([6 * 0.206, 9 * 0.143, 0.75], abs=0.01)
    pruned, _ = growing.prune(Node(np.float32([15, 1]), 0, (1, 2), leaves), growing.pessimistic_errors)
    assert not pruned.children


def test_neighbouring_leaves_of_one_class_merge():
    leaves = tuple(Node(np.float32(counts)) for counts in ([3, 1], [2, 0], [0, 4]))
    merged = growing.merge_alike(Node(np.float32([5, 5]), 0, (1, 2), leaves))
    assert (merged.cuts, [child.value.tolist() for child in merged.children]) == ((2,), [[5, 1], [0, 4]])
    assert not growing.merge_alike(Node(np.float32([5, 1]), 0, (1,), leaves[:2])).children


def test_cart_predicts_as_scikit_learn_does():
    samples, labels = blobs((60, 30, 30), noise=0.5)
    unseen, _ = blobs((50, 50, 50), seed=1, noise=0.5)
    reference = DecisionTreeClassifier(max_depth=growing.MOST_DEPTH, ccp_alpha=LEAF_COST, random_state=0)
    reference.fit(samples.features, labels, sample_weights((labels + 1) // 5))
    chances = CLASSIFIERS["cart"].fit(samples, labels).probabilities(unseen)
    np.testing.assert_allclose(chances, reference.predict_proba(unseen.features), atol=1e-6)


def test_a_regression_tree_predicts_the_mean_of_each_step():
    places = np.arange(12, dtype=np.float32)[:, None]
    prices = np.float32([99, 101] * 2 + [299, 301] * 2 + [-1, 1] * 2)
    tree = boxes(1, regression_tree(places, prices, np.ones(12)))
    assert leaf_values(tree, np.float32([[-5], [6], [20]])).ravel().tolist() == [100, 300, 0]


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: tree.slug)
@pytest.mark.parametrize("unit", [1, 1e-9])
def test_trees_read_as_rules(tree, unit):
    areas = np.repeat([[unit, 0], [3 * unit, 0], [5 * unit, 0]], 6, axis=0)
    model = tree.fit(samples_of(areas, ["area", "holes"]), np.repeat([1, 2, 3], 6))
    assert tree_rules(model, {1: "pane", 2: "door", 3: "wall"}) == [
        f"If area is at most {2 * unit:g} then pane (100%).",
        f"If area is from {2 * unit:g} to {4 * unit:g} then door (100%).",
        f"If area is above {4 * unit:g} then wall (100%).",
    ]
