"""Decision trees as classifiers and as rules (Zhang 2019, chapter 10).

A tree is stored as its leaves. Each is a box of feature values, above `lows` and up to `highs`.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from gettext import gettext

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from search.vision.arrays import Floats, Indices
from search.vision.learning import growing
from search.vision.learning.classifier import Classifier, Model, State
from search.vision.learning.growing import MOST_DEPTH, Node
from search.vision.learning.samples import Samples, one_hot, sample_weights, thinned
from search.vision.learning.vectors import spreads

TREE_ROWS = 2000
LEAF_COST = 0.002
"""Cost-complexity pruning keeps a leaf only if it removes this much impurity."""


def leaves(node: Node, lows: Floats, highs: Floats) -> Iterator[tuple[Floats, Floats, Floats]]:
    if not node.children:
        yield lows, highs, node.value
    edges = [-np.inf, *node.cuts, np.inf]
    for child, low, high in zip(node.children, edges, edges[1:], strict=False):
        above, up_to = lows.copy(), highs.copy()
        above[node.feature], up_to[node.feature] = (
            max(low, lows[node.feature]),
            min(high, highs[node.feature]),
        )
        yield from leaves(child, above, up_to)


def boxes(width: int, *roots: Node) -> State:
    unbounded = np.full(width, np.inf, np.float32)
    lows, highs, values = zip(
        *(leaf for root in roots for leaf in leaves(root, -unbounded, unbounded)), strict=True
    )
    return {"lows": np.stack(lows), "highs": np.stack(highs), "values": np.stack(values)}


def leaf_values(state: State, features: Floats) -> Floats:
    """The sum of the values of the leaves that each row falls in: one leaf for each tree."""
    total = np.zeros((len(features), state["values"].shape[1]), np.float32)
    for lows, highs, value in zip(state["lows"], state["highs"], state["values"], strict=True):
        tested = np.isfinite(lows) | np.isfinite(highs)
        values = features[:, tested]
        total[((lows[tested] < values) & (values <= highs[tested])).all(axis=1)] += value
    return total


def fit_cart(
    kind: type[DecisionTreeClassifier | DecisionTreeRegressor],
    features: Floats,
    targets: Floats | Indices,
    says: Floats,
    leaf_cost: float,
) -> Node:
    # scikit-learn takes values within 1e-7 for equal, so small features are scaled up for it.
    units = spreads(features)
    fitted = kind(max_depth=MOST_DEPTH, ccp_alpha=leaf_cost, random_state=0)
    tree = fitted.fit(features / units, targets, says).tree_

    def node(at: int) -> Node:
        value, feature = tree.value[at, 0].astype(np.float32), tree.feature[at]
        if tree.children_left[at] < 0:
            return Node(value)
        children = (node(tree.children_left[at]), node(tree.children_right[at]))
        return Node(value, feature, (tree.threshold[at] * units[feature],), children)

    return node(0)


def regression_tree(features: Floats, targets: Floats, says: Floats) -> Node:
    """A piecewise constant fit to any real targets (n,), by least squared error."""
    return fit_cart(DecisionTreeRegressor, features, targets, says, 2 * LEAF_COST * float(targets.var()))


def learn_cart(features: Floats, codes: Indices) -> State:
    root = fit_cart(DecisionTreeClassifier, features, codes, sample_weights(codes), LEAF_COST)
    return boxes(features.shape[1], root)


def learn_regression_trees(features: Floats, codes: Indices) -> State:
    """One tree for each class, which predicts 1 inside the class and 0 outside it."""
    rows = thinned(codes, TREE_ROWS // 2)
    says = sample_weights(codes[rows])
    trees: list[State] = []
    for target, column in zip(one_hot(codes[rows]).T, one_hot(np.unique(codes)), strict=True):
        tree = boxes(features.shape[1], regression_tree(features[rows], target, says))
        trees.append(tree | {"values": tree["values"] * column})
    state: State = {name: np.vstack([tree[name] for tree in trees]) for name in trees[0]}
    return {name: array[state["values"].any(axis=1)] for name, array in state.items()}


def learn_grown(grow: Callable[[Floats, Floats], Node], features: Floats, codes: Indices) -> State:
    state = boxes(features.shape[1], grow(features, one_hot(codes) * sample_weights(codes)[:, None]))
    return state | {"values": state["values"] / state["values"].sum(axis=1, keepdims=True)}


def tree_classifier(slug: str, title: str, learn_leaves: Callable[[Floats, Indices], State]) -> Classifier:
    def learn(samples: Samples, codes: Indices) -> State:
        rows = thinned(codes, TREE_ROWS)
        return learn_leaves(samples.features[rows], codes[rows])

    return Classifier(slug, title, ("features",), learn, lambda state, s: leaf_values(state, s.features))


TREES = (
    tree_classifier("id3", gettext("Decision tree, ID3"), partial(learn_grown, growing.id3)),
    tree_classifier("c45", gettext("Decision tree, C4.5"), partial(learn_grown, growing.c45)),
    tree_classifier("cart", gettext("Decision tree, CART by Gini impurity"), learn_cart),
    tree_classifier(
        "cart-twoing", gettext("Decision tree, CART by twoing"), partial(learn_grown, growing.twoing_cart)
    ),
    tree_classifier("regression-trees", gettext("A regression tree for each class"), learn_regression_trees),
)


def tree_rules(model: Model, class_names: Mapping[int, str]) -> list[str]:
    """A sentence for each leaf, grouped by class. A model that is not a tree has none."""
    if "lows" not in model.state:
        return []
    state, sentences = model.state, []
    for lows, highs, value in zip(state["lows"], state["highs"], state["values"], strict=True):
        tests = " and ".join(filter(None, map(clause, model.feature_names, lows, highs)))
        outcome = f"{class_names[int(model.classes[value.argmax()])]} ({value.max():.0%})."
        sentences.append((value.argmax(), f"If {tests} then {outcome}" if tests else f"Always {outcome}"))
    return [sentence for _, sentence in sorted(sentences)]


def clause(name: str, low: float, high: float) -> str:
    if np.isinf(low):
        return "" if np.isinf(high) else f"{name} is at most {high:.4g}"
    return f"{name} is above {low:.4g}" if np.isinf(high) else f"{name} is from {low:.4g} to {high:.4g}"
