from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery.ingest.report import Report
from search.describing.methods import Method
from search.evaluation import comparison
from search.evaluation.contenders import Contender, contenders
from search.evaluation.errors import CannotEvaluate
from search.evaluation.samples import Sample, thinned
from search.vision.registry import DESCRIPTORS

TONE = Method("tone", "1", lambda sight: sight.pixels[0, 0, :1], dtype=np.float32)


def sample(label, tone=0):
    return Sample(f"{label}{tone}", label, lambda: np.full((8, 8, 3), tone, np.uint8))


def compare(samples, *measures):
    entered = [Contender("tone", measure, "colour", (TONE,)) for measure in measures]
    return comparison.compare(samples, entered, 1000, Report(), lambda done, total: None)


def test_the_figures_of_a_case_worked_by_hand(db):
    # The other member of its class comes 1st for tones 0 and 100, 2nd for 10 and 3rd for 16.
    samples = [sample("a", 0), sample("a", 10), sample("b", 16), sample("b", 100), sample("alone", 255)]
    outcome = compare(samples, "euclidean")
    [score] = outcome.scores
    assert (outcome.pictures, outcome.classes, outcome.queries) == (5, 3, 4)
    assert score.average_precision == pytest.approx((1 + 1 / 2 + 1 / 3 + 1) / 4)
    assert score.by_class == pytest.approx({"a": 3 / 4, "b": 2 / 3})
    assert (score.precision, score.recall, score.f_measure) == pytest.approx((1 / 10, 1, 2 / 11))
    assert (score.average_rank, score.bullseye, score.size) == (7 / 4, 1, 4)
    assert score.curve == pytest.approx([score.average_precision] * 21)


def test_a_method_that_sees_no_difference_scores_by_chance(db):
    [score] = compare([sample(label) for label in "abcd" for _ in range(25)], "euclidean").scores
    assert score.average_precision < 0.32
    assert max(score.by_class.values()) < 0.5


def test_the_tree_is_timed_where_it_can_serve(db):
    scores = compare([sample(label) for label in "aabb"], "city-block", "cosine").scores
    timed = {score.measure: set(score.query_milliseconds) for score in scores}
    assert timed == {"city-block": {"list", "tree"}, "cosine": {"list"}}


def test_a_large_set_gives_only_some_queries(db, monkeypatch):
    monkeypatch.setattr(comparison, "MOST_QUERIES", 5)
    outcome = compare([sample(label) for label in "ab" * 10], "euclidean")
    assert (outcome.pictures, outcome.queries) == (20, 5)


@pytest.mark.parametrize("labels", ["", "aaa", "abc"])
def test_classes_that_allow_no_comparison_are_refused(labels):
    with pytest.raises(CannotEvaluate, match="two classes or more"):
        compare([sample(label) for label in labels], "euclidean")


@pytest.mark.parametrize(
    ("sizes", "most", "kept"),
    [
        ([100] * 4, 200, [50] * 4),
        ([20] * 70, 200, [20] * 10),
        ([500, 10], 100, [10, 90]),
        ([9, 9], 4, [2, 2]),
    ],
)
def test_thinning_keeps_even_shares_or_whole_classes(sizes, most, kept):
    samples = [sample(str(label)) for label, size in enumerate(sizes) for _ in range(size)]
    assert sorted(Counter(each.label for each in thinned(samples, most)).values()) == kept


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from("abcde"), max_size=150), st.integers(4, 160))
def test_thinning_is_repeatable_and_loses_nothing_that_fits(labels, most):
    samples = [sample(label, tone) for tone, label in enumerate(labels)]
    kept = thinned(samples, most)
    assert kept == thinned(samples, most)
    assert len(set(kept)) == len(kept) <= most
    assert len(samples) > most or set(kept) == set(samples)


def named(*requests):
    return [(each.name, each.measure) for each in contenders(requests)]


def test_methods_are_named_singly_or_in_groups():
    assert named("Gabor, tamura:mass", "gabor") == [("gabor", "chi-squared"), ("tamura", "mass")]
    assert named("dct:all") == [("dct", "city-block"), ("dct", "standardised")]
    assert named("all-colour:palette") == [("dominant-histogram", "palette"), ("dominant-colours", "palette")]
    assert named("colour") == [("colour", "")]
    everything = [name for name, _ in named("all")]
    others = ["subject", "colour", "texture", "shape", "siglip", "dino", "convolutional"]
    assert sorted(everything) == sorted([*DESCRIPTORS, *others])


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ("gabour", "Did you mean gabor"),
        ("dct:mass", "takes city-block, standardised"),
        ("shape:cosine", "takes no measure"),
    ],
)
def test_a_wrong_name_is_explained(request_, message):
    with pytest.raises(CannotEvaluate, match=message):
        contenders([request_])
