from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from search.vision.learning import CLASSIFIERS, load_model
from search.vision.learning.fuzzy import TERMS, Condition, Rule, rules_of, trapezoid, with_rules
from search.vision.learning.sentences import RuleError, parse_rules, write_rules
from tests.search.vision.learning.made import blobs, samples_of

CLASSES = {1: "Class1", 2: "Class2", 3: "Class3"}
CELLS = list(product(("small", "medium", "large"), repeat=2))
CELL_CENTRES = samples_of(list(product((0.1, 0.5, 0.9), repeat=2)))
ISHIBUCHI = [2, 2, 1, 2, 2, 1, 3, 3, 3]
JAWORSKA = [2, 2, 2, 3, 3, 3, 1, 1, 1]

FEATURES = ("area", "area of box", "centre x", "Zernike 2,0", "not blue", "L*")
PATTERNS = {-1: "none of these", 0: "Madonna", 3: "Madonna with child", 4: "black and white", 7: "Dach, grün"}


def model_of(text):
    """The rules over features spread evenly from 0 to 1, whose ranks are their values."""
    even = samples_of(np.linspace(0, 1, 300).repeat(2).reshape(-1, 2))
    model = CLASSIFIERS["fuzzy"].fit(even, np.arange(300) % 3 + 1)
    return with_rules(model, parse_rules(text, even.feature_names, CLASSES))


def nine_rules(outcomes):
    return "\n".join(
        f"R{number}: If x1 is {first} and x2 is {second} then Class{outcome} with 1.0,"
        for number, ((first, second), outcome) in enumerate(zip(CELLS, outcomes, strict=True), 1)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (nine_rules(ISHIBUCHI), ISHIBUCHI),
        (nine_rules(JAWORSKA), JAWORSKA),
        (
            """If x1 is not large and x2 is not large then Class2
            If x1 is not large and x2 is large then Class1
            If x1 is large then Class3""",
            ISHIBUCHI,
        ),
        (
            """If x1 is small and x2 is not small then Class3
            If x1 is not small and x2 is not small then Class1
            If x2 is small then Class2""",
            [2, 3, 3, 2, 1, 1, 2, 1, 1],
        ),
    ],
    ids=["S1", "Sr1", "S2", "Sr2"],
)
def test_the_published_rule_sets_label_each_cell(text, expected):
    assert model_of(text).predict(CELL_CENTRES).tolist() == expected


def test_trapezoid():
    values = np.array([0, 1, 1.5, 2, 4, 7, 8, 9])
    assert trapezoid(values, 1, 2, 4, 8).tolist() == [0, 0, 0.5, 1, 1, 0.25, 0, 0]
    assert trapezoid(values, 1, 1, 8, 8).tolist() == [0, 1, 1, 1, 1, 1, 1, 0]


def test_one_strong_rule_beats_two_weaker_ones():
    model = model_of(
        """If x1 is small then Class1 with 0.6
        If x2 is small then Class1 with 0.6
        If x1 is small then Class2 with 0.7"""
    )
    assert model.predict(samples_of([[0.1, 0.1]])) == [2]


@pytest.mark.parametrize(("weight", "winner"), [(0.2, 1), (0.3, 2)])
def test_conditions_multiply(weight, winner):
    model = model_of(
        f"If x1 is small and x2 is small then Class1\nIf x1 is not large then Class2 with {weight}"
    )
    assert model.predict(samples_of([[0.3, 0.3]])) == [winner]


@pytest.mark.parametrize("text", ["", "If x1 is small then Class1"])
def test_no_class_is_favoured_where_no_rule_fires(text):
    np.testing.assert_allclose(model_of(text).probabilities(samples_of([[0.9, 0.9]])), 1 / 3)


def test_the_three_rule_set_is_learned_from_its_labels():
    points = samples_of(np.random.default_rng(0).random((600, 2)))
    labels = np.where(points.features[:, 0] > 0.7, 3, np.where(points.features[:, 1] > 0.7, 1, 2))
    model = CLASSIFIERS["fuzzy"].fit(points, labels)
    assert {(frozenset(rule.conditions), rule.label) for rule in rules_of(model)} >= {
        (frozenset({Condition("x1", "large", True), Condition("x2", "large", True)}), 2),
        (frozenset({Condition("x1", "large", True), Condition("x2", "large")}), 1),
        (frozenset({Condition("x1", "large")}), 3),
    }
    assert model.predict(CELL_CENTRES).tolist() == ISHIBUCHI


def test_learned_rules_predict_the_same_after_being_written_and_read():
    samples, labels = blobs((30, 10, 10), noise=0.4)
    names = {-1: "wall", 4: "roof", 9: "door"}
    model = CLASSIFIERS["fuzzy"].fit(samples, labels)
    rules = parse_rules(write_rules(rules_of(model), names), model.feature_names, names)
    again = load_model(with_rules(model, rules).save())
    np.testing.assert_array_equal(again.probabilities(samples), model.probabilities(samples))


def test_a_rule_may_name_a_class_that_has_no_examples():
    model = with_rules(model_of(""), [Rule((Condition("x1", "small"),), 0)])
    assert model.predict(samples_of([[0, 0]])) == [0]


conditions = st.builds(Condition, st.sampled_from(FEATURES), st.sampled_from(list(TERMS)), st.booleans())
rules = st.builds(
    Rule,
    st.lists(conditions, min_size=1, max_size=4).map(tuple),
    st.sampled_from(list(PATTERNS)),
    st.integers(0, 10**6).map(lambda parts: parts / 10**6),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(rules, max_size=4), st.text(min_size=1, max_size=12).filter(lambda name: name.isprintable()))
def test_sentences_round_trip(written, name):
    names = PATTERNS | {8: f"x{name}"}
    written += [replace(rule, label=8) for rule in written[:1]]
    assert parse_rules(write_rules(written, names), FEATURES, names) == written


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeffif AREA is Not  very small then dach, grün with 0,5\r\n\r\n",
        "1. If area\u00a0is not very small, then Dach, gru\u0308n with .5;",
    ],
)
def test_sentences_are_read_as_people_type_them(typed):
    assert parse_rules(typed, FEATURES, PATTERNS) == [Rule((Condition("area", "very small", True),), 7, 0.5)]


@pytest.mark.parametrize(
    ("line", "word", "said"),
    [
        ("When area is small then Madonna", "When", "“If”"),
        ("If aera is small then Madonna", "aera", "Did you mean “area”?"),
        ("If area is tiny then Madonna", "tiny", "small, medium, large"),
        ("If area is small or area is large then Madonna", "or", "“and” or “then”"),
        ("If area is small then roof", "roof", "name of a pattern"),
        ("If area is small then Madonna with 1.5", "1.5", "from 0 to 1"),
        ("If area is small then Madonna with -0.5", "-0.5", "from 0 to 1"),
        ("If area is small then Madonna enthroned", "enthroned", "end of the line"),
        ("If area is", "", "the line ends"),
        ("If " * 400, "", "at most 1000 characters"),
    ],
)
def test_errors_name_the_line_and_word(line, word, said):
    with pytest.raises(RuleError, match=r"^Line 3: ") as raised:
        parse_rules(f"If area is small then Madonna\n\n{line}", FEATURES, PATTERNS)
    assert raised.value.word == word
    assert word in str(raised.value)
    assert said in str(raised.value)
