"""Grows and prunes the trees that scikit-learn lacks: ID3, C4.5 and CART by twoing (Zhang 2019, chapter 10).

`votes` is (n, classes): each sample's weight, in the column of its class.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import betaincinv, xlogy

from search.vision.arrays import Floats
from search.vision.learning.vectors import codebook

Split = tuple[int, tuple[float, ...]]
"""A feature, and the ascending values at which to cut it. A value equal to a cut goes below it."""
Chooser = Callable[[Floats, Floats], Split | None]

MOST_DEPTH = 10
LEAST_SHARE = 0.004
"""Pre-pruning: a node with less than this share of all the votes is not split."""
CODE_WORDS = 4
MOST_THRESHOLDS = 32
CONFIDENCE = 0.25
LEAST_GAIN = 1e-5


@dataclass(frozen=True)
class Node:
    value: Floats
    feature: int = 0
    cuts: tuple[float, ...] = ()
    children: tuple["Node", ...] = ()


def entropy(counts: Floats) -> Floats:
    """In bits, along the last axis."""
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-12)
    return np.asarray(-xlogy(shares, shares).sum(axis=-1) / np.log(2))


def information_gain(branches: Floats) -> Floats:
    """Of splits given as counts (..., branches, classes), as for the next two."""
    sizes = branches.sum(axis=-1)
    return np.asarray(entropy(branches.sum(axis=-2)) - (sizes * entropy(branches)).sum(-1) / sizes.sum(-1))


def gain_ratio(branches: Floats) -> Floats:
    return np.asarray(information_gain(branches) / np.maximum(entropy(branches.sum(axis=-1)), 1e-12))


def twoing(branches: Floats) -> Floats:
    sizes = branches.sum(axis=-1, keepdims=True)
    difference = np.abs(np.diff(branches / np.maximum(sizes, 1e-12), axis=-2)).sum(axis=(-1, -2))
    return np.asarray(sizes.prod(axis=(-1, -2)) / sizes.sum(axis=(-1, -2)) ** 2 / 4 * difference**2)


def grow(choose: Chooser, features: Floats, votes: Floats) -> Node:
    least = LEAST_SHARE * votes.sum()

    def node(features: Floats, votes: Floats, depth: int) -> Node:
        counts = votes.sum(axis=0)
        worth_splitting = depth < MOST_DEPTH and np.count_nonzero(counts) > 1 and counts.sum() >= least
        split = choose(features, votes[:, counts > 0]) if worth_splitting else None
        if split is None:
            return Node(counts)
        feature, cuts = split
        taken, branches = np.unique(np.searchsorted(cuts, features[:, feature]), return_inverse=True)
        members = [branches == branch for branch in range(len(taken))]
        children = tuple(node(features[own], votes[own], depth + 1) for own in members)
        # A branch that no example took is left to its neighbour.
        return Node(counts, feature, tuple(cuts[branch] for branch in taken[:-1]), children)

    return node(features, votes, 0)


def best_thresholds(
    features: Floats, votes: Floats, merit: Callable[[Floats], Floats]
) -> tuple[Floats, Floats]:
    """For each feature, its best threshold (f,) and the counts either side (f, 2, classes).

    A large node tries evenly ranked thresholds only.
    """
    ordered = np.sort(features, axis=0)
    tried = ordered[:: -(-len(ordered) // MOST_THRESHOLDS)].T
    below = (features.T[:, None] <= tried[:, :, None]).astype(np.float32) @ votes
    sides = np.stack([below, (votes.sum(axis=0) - below).clip(0)], axis=2)
    best = np.arange(len(tried)), merit(sides).argmax(axis=1)
    following = np.where(ordered > tried[best], ordered, ordered[-1]).min(axis=0)
    return (tried[best] + following) / 2, sides[best]


def by_gain_ratio(features: Floats, votes: Floats) -> Split | None:
    """As Quinlan does, only features of at least average gain compete: a tiny branch inflates the ratio."""
    thresholds, sides = best_thresholds(features, votes, information_gain)
    gains = information_gain(sides)
    feature = int(np.where(gains >= gains.mean() - LEAST_GAIN, gain_ratio(sides), 0).argmax())
    return (feature, (float(thresholds[feature]),)) if gains[feature] > LEAST_GAIN else None


def by_twoing(features: Floats, votes: Floats) -> Split | None:
    thresholds, sides = best_thresholds(features, votes, twoing)
    merits = twoing(sides)
    return (
        (int(merits.argmax()), (float(thresholds[merits.argmax()]),)) if merits.max() > LEAST_GAIN else None
    )


def by_information_gain(cuts: Floats, features: Floats, votes: Floats) -> Split | None:
    """A branch for each code word of a feature. A feature already used has nothing more to gain."""
    words = (features.T[:, None] > cuts[:, :, None]).sum(axis=1)
    gains = information_gain((words[:, None] == np.arange(CODE_WORDS)[:, None]).astype(np.float32) @ votes)
    return (int(gains.argmax()), tuple(cuts[gains.argmax()].tolist())) if gains.max() > LEAST_GAIN else None


def quantisation_cuts(features: Floats) -> Floats:
    """(f, code words - 1): where each feature's nearest code word changes, padded with infinity."""
    cuts = np.full((features.shape[1], CODE_WORDS - 1), np.inf, np.float32)
    for row, values in zip(cuts, features.T, strict=True):
        words = np.sort(codebook(values[:, None], CODE_WORDS).ravel())
        row[: len(words) - 1] = (words[:-1] + words[1:]) / 2
    return cuts


def merge_alike(node: Node) -> Node:
    """Post-pruning: neighbouring leaves of one class become one, as does a subtree of one class."""
    children: list[Node] = []
    cuts = []
    for child, cut in zip(map(merge_alike, node.children), (-np.inf, *node.cuts), strict=False):
        both_leaves = children and not children[-1].children and not child.children
        if both_leaves and children[-1].value.argmax() == child.value.argmax():
            children[-1] = Node(children[-1].value + child.value)
        else:
            children.append(child)
            cuts.append(cut)
    return Node(node.value, node.feature, tuple(cuts[1:]), tuple(children)) if cuts[1:] else Node(node.value)


def prune(node: Node, leaf_cost: Callable[[Floats], float]) -> tuple[Node, float]:
    """From the bottom up, make a leaf of each subtree that costs no less than one. Also gives the cost."""
    alone = leaf_cost(node.value)
    if node.children:
        children, costs = zip(*(prune(child, leaf_cost) for child in node.children), strict=True)
        if sum(costs) < alone:
            return replace(node, children=children), sum(costs)
    return Node(node.value), alone


def pessimistic_errors(counts: Floats) -> float:
    """C4.5's estimate of a leaf's errors on new samples, from the upper confidence limit of its rate."""
    total, right = float(counts.sum()), float(counts.max())
    return total * float(betaincinv(total - right + 1, right, 1 - CONFIDENCE))


def id3(features: Floats, votes: Floats) -> Node:
    return merge_alike(grow(partial(by_information_gain, quantisation_cuts(features)), features, votes))


def c45(features: Floats, votes: Floats) -> Node:
    return prune(grow(by_gain_ratio, features, votes), pessimistic_errors)[0]


def twoing_cart(features: Floats, votes: Floats) -> Node:
    """Pruned by cost and complexity: each leaf costs its errors, and a fixed share of all the votes."""
    complexity = LEAST_SHARE / 2 * votes.sum()
    return prune(grow(by_twoing, features, votes), lambda counts: counts.sum() - counts.max() + complexity)[0]
