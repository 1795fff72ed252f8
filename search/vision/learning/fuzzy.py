"""Jaworska's fuzzy rule classifier, after Ishibuchi and Nojima (2011), with rules learned from labels.

Features are first ranked against the examples, from 0 to 1, so "large" means large for this collection.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from gettext import gettext
from itertools import product

import numpy as np

from search.vision.arrays import Floats, Indices
from search.vision.learning.classifier import Classifier, Model, State
from search.vision.learning.samples import Samples, sample_weights, thinned

TERMS = {
    "small": (0.0, 0.0, 0.2, 0.4),
    "medium": (0.2, 0.4, 0.6, 0.8),
    "large": (0.6, 0.8, 1.0, 1.0),
    "very small": (0.0, 0.0, 0.05, 0.2),
    "very large": (0.8, 0.95, 1.0, 1.0),
}
PREDICATES = list(product((False, True), TERMS))
"""Each thing that a condition can say of a feature: (negated, term)."""

LEVELS = np.linspace(0, 1, 21)
RULES_PER_CLASS = 4
MOST_CONDITIONS = 4
WORTHWHILE = 1.03
"""A further condition must improve its rule by this factor."""


@dataclass(frozen=True)
class Condition:
    feature: str
    term: str
    negated: bool = False


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    label: int
    weight: float = 1.0


def trapezoid(values: Floats, a: float, b: float, c: float, d: float) -> Floats:
    """Rises from 0 at a to 1 at b, and falls from 1 at c to 0 at d."""
    rising = (values - a) / (b - a) if b > a else values >= a
    falling = (d - values) / (d - c) if d > c else values <= d
    return np.asarray(np.minimum(rising, falling), np.float32).clip(0, 1)


def memberships(features: Floats, knots: Floats) -> Floats:
    """(f * predicates, n): how true each predicate is of each feature, whose quantiles are `knots`."""
    grades = []
    for values, quantiles in zip(features.T, knots.T, strict=True):
        distinct, ties = np.unique(quantiles, return_inverse=True)
        ranks = np.interp(values, distinct, np.bincount(ties, LEVELS) / np.bincount(ties)).astype(np.float32)
        plain = [trapezoid(ranks, *corners) for corners in TERMS.values()]
        grades += plain + [1 - grade for grade in plain]
    return np.stack(grades)


def rule_state(rules: Sequence[tuple[list[int], int, float]], knots: Floats, classes: int) -> State:
    """Arrays for rules given as (rows of `memberships`, class code, weight). Short rules end in -1."""
    conditions = np.full((len(rules), max((len(rule[0]) for rule in rules), default=0)), -1, np.float32)
    for padded, (rows, _, _) in zip(conditions, rules, strict=True):
        padded[: len(rows)] = rows
    return {
        "knots": knots,
        "conditions": conditions,
        "outcomes": np.eye(classes, dtype=np.float32)[[code for _, code, _ in rules]],
        "weights": np.array([weight for _, _, weight in rules], np.float32),
    }


def score_rules(state: State, samples: Samples) -> Floats:
    """The single winner's class comes first. What its strength lacks of 1 is shared by all classes."""
    grades = memberships(samples.features, state["knots"])
    best = np.zeros((len(samples), state["outcomes"].shape[1]), np.float32)
    for rows, outcome, weight in zip(state["conditions"], state["outcomes"], state["weights"], strict=True):
        strength = weight * grades[rows[rows >= 0].astype(np.int64)].prod(axis=0)
        best = np.maximum(best, strength[:, None] * outcome)
    winner = best.max(axis=1, keepdims=True)
    shares = best / np.maximum(best.sum(axis=1, keepdims=True), 1e-12)
    return np.asarray(winner * shares + (1 - winner) / best.shape[1])


def learn_rules(samples: Samples, codes: Indices) -> State:
    """For each class, add rules until its examples are covered. A rule's weight is its precision."""
    kept = thinned(codes, 3000)
    features, says, codes = samples.features[kept], sample_weights(codes[kept]), codes[kept]
    knots = np.quantile(features, LEVELS, axis=0, weights=says, method="inverted_cdf")
    grades = memberships(features, knots)
    rules = []
    for code in range(codes.max() + 1):
        own, others = says * (codes == code), says * (codes != code)
        uncovered = own
        for _ in range(RULES_PER_CLASS):
            rows = grow_rule(grades, uncovered, others)
            fit = grades[rows].prod(axis=0)
            if fit @ uncovered < 0.05 * own.sum():
                break
            rules.append((rows, code, round(float(fit @ own / (fit @ says)), 2)))
            # Whatever a rule half fits counts as covered, or the same rule would be found again.
            uncovered = uncovered * (1 - 2 * fit).clip(0)
            if uncovered.sum() < 0.1 * own.sum():
                break
    return rule_state(rules, knots, int(codes.max()) + 1)


def grow_rule(grades: Floats, wanted: Floats, unwanted: Floats) -> list[int]:
    """Add the condition that most raises an F-measure that favours precision, while that is worthwhile."""
    rows: list[int] = []
    fit, merit = np.ones_like(wanted), 0.0
    for _ in range(MOST_CONDITIONS):
        hits, misses = grades @ (fit * wanted), grades @ (fit * unwanted)
        merits = hits / (hits + misses + 0.5 * wanted.sum())
        merits[rows] = 0
        best = int(merits.argmax())
        if rows and merits[best] <= WORTHWHILE * merit:
            break
        rows.append(best)
        fit, merit = fit * grades[best], merits[best]
    return rows


FUZZY = Classifier("fuzzy", gettext("Fuzzy rules"), ("features",), learn_rules, score_rules)


def every_condition(names: tuple[str, ...]) -> list[Condition]:
    """In the order of the rows of `memberships`."""
    return [Condition(name, term, negated) for name in names for negated, term in PREDICATES]


def rules_of(model: Model) -> list[Rule]:
    """The rules of a fuzzy model. One that knows a single class has none."""
    if not model.state:
        return []
    conditions, state = every_condition(model.feature_names), model.state
    return [
        Rule(
            tuple(conditions[int(row)] for row in rows if row >= 0),
            int(model.classes[outcome.argmax()]),
            round(float(weight), 6),
        )
        for rows, outcome, weight in zip(
            state["conditions"], state["outcomes"], state["weights"], strict=True
        )
    ]


def with_rules(model: Model, rules: Sequence[Rule]) -> Model:
    """A fuzzy model with other rules, in which "small" and "large" mean what they did."""
    if not model.state:
        raise ValueError("Rules need examples of at least two classes, to tell small from large.")
    classes = sorted({*model.classes.tolist(), *(rule.label for rule in rules)})
    conditions = every_condition(model.feature_names)
    coded = [
        (
            [conditions.index(condition) for condition in rule.conditions],
            classes.index(rule.label),
            rule.weight,
        )
        for rule in rules
    ]
    state = rule_state(coded, model.state["knots"], len(classes))
    return replace(model, classes=np.array(classes), state=state)
