import io

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from search import upkeep
from search.patterns import labelling, learner, training
from search.patterns.models import Library, Pattern, Region, Source, Training
from search.patterns.reading import taught_lessons
from search.patterns.suggesting import proposals, suggestions
from search.vision.learning import CLASSIFIERS
from search.vision.objects.shapes import WHOLE, boxes_of, overlaps
from search.worker import Worker
from tests.search.patterns.street import Street, learn_fully, learn_quickly

OTHERS = range(3, 8)


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(learner, "TURN_SECONDS", 0)


@pytest.fixture
def few_classifiers(monkeypatch):
    for slug in CLASSIFIERS.keys() - {"logistic", "cart", "fuzzy", "pattern"}:
        monkeypatch.delitem(CLASSIFIERS, slug)


def test_train_compares_every_classifier_and_labels_the_other_pictures(street, monkeypatch):
    monkeypatch.setattr(upkeep, "stored_methods", list)
    street.label(range(3), "roof", "wall")
    call_command("train", stdout=io.StringIO())

    made = Library.get().training
    assert {row["classifier"] for row in made.comparison} == set(CLASSIFIERS)
    assert made.classifier == max(made.comparison, key=lambda row: row["f1"])["classifier"]
    names = [row["name"] for row in made.classes]
    assert sum(made.confusion[names.index("roof")]) == 3
    assert "then roof" in made.rules
    assert "then wall" in made.tree
    assert all(np.load(io.BytesIO(made.arrays), allow_pickle=False).items())
    for name in ("roof", "wall"):
        assert sum(street.found(number, name, is_firm=True) == [True] for number in OTHERS) >= 4
    assert not Region.objects.filter(source=Source.MODEL, picture__in=street.pictures[:3]).exists()
    assert Pattern.named("roof").vector["y"] < Pattern.named("wall").vector["y"]
    assert training.progress() == training.Progress(is_learning=False, pictures_left=0)


def test_train_says_when_there_is_nothing_to_learn(pictures):
    with pytest.raises(CommandError, match="no labels"):
        call_command("train")


def test_one_example_and_nothing_else_gives_suggestions(street):
    street.label([0], "roof", complete=False)
    learn_quickly()
    assert sum(street.found(number, "roof") == [True] for number in range(1, 8)) >= 5
    assert not street.guesses(0, "roof", is_firm=True)
    first = list(suggestions(Pattern.named("roof"))[:5])
    assert len({region.picture_id for region in first}) == 5


def test_unlabelled_parts_are_not_negatives(street):
    street.label([0], "roof", complete=False)
    learn_quickly()
    before = street.guesses(1, "roof")[0].confidence
    street.label([1], "door", complete=False)
    learn_quickly()
    assert street.guesses(1, "roof")[0].confidence > 0.8 * before


def test_whole_picture_labels_teach(scans):
    street = Street(scans, houses=4)
    scans.add("blotches-1.jpg", "blotches-2.jpg", "blotches-3.jpg").store()
    upkeep.describe_pending(upkeep.Stage.FULL, [training.PATCHES], lambda done, total: None)
    for picture in street.pictures[:2]:
        labelling.add(picture, Pattern.named("house"), WHOLE, None)
    learn_quickly()
    guesses = Region.objects.filter(source=Source.MODEL, is_firm=True)
    assert {(region.picture, region.is_whole) for region in guesses} == {
        (p, True) for p in street.pictures[2:]
    }


def test_judgements_outlast_trainings(street):
    street.label(range(3), "roof")
    learn_quickly()
    [accepted], [rejected] = (street.guesses(number, "roof", is_firm=True) for number in (3, 4))
    step = labelling.review([accepted], [rejected], None)
    learn_quickly()
    assert street.found(3, "roof") == street.found(4, "roof") == [False]
    assert street.pictures[3].regions.get(source=Source.CURATOR).box == accepted.box
    labelling.undo(step)
    learn_quickly()
    assert len(street.guesses(3, "roof", is_firm=True)) == len(street.guesses(4, "roof", is_firm=True)) == 1


@pytest.mark.parametrize(
    "setting",
    [{"curator_location": [0, 0.9, 1, 0.1]}, {"curator_ranges": {"area": [0.6, None]}}, {"is_blocked": True}],
)
def test_a_curators_limits_bind_the_machine(street, setting):
    street.label(range(3), "roof", "wall")
    learn_quickly()
    assert street.guesses(3, "roof")
    Pattern.objects.filter(name="roof").update(**setting)
    learn_quickly()
    assert not street.guesses(3, "roof")
    assert street.guesses(3, "wall")


def test_a_picked_classifier_follows_the_curators_rules_and_can_be_rolled_back(street, few_classifiers):
    street.label(range(3), "roof", "wall")
    learn_fully()
    first, before = Library.get().training, street.guesses(3, "roof")[0].confidence
    training.pick_classifier("fuzzy")
    training.set_rules("If area is not very small then wall.\nIf area is very small then wall.")
    learn_fully()
    assert Library.get().training.classifier == "fuzzy"
    assert street.guesses(3, "roof")[0].confidence < 0.7 * before

    training.roll_back(first)
    learn_fully()
    assert street.guesses(3, "roof")[0].confidence == pytest.approx(before)
    assert [made.is_thorough for made in Training.objects.all()] == [True, True]


def test_the_worker_labels_new_pictures_as_they_arrive(street, few_classifiers, no_models, monkeypatch):
    monkeypatch.setattr(upkeep, "stored_methods", list)
    street.label(range(3), "roof")
    learn_fully()
    street.build(1)
    worker = Worker()
    while worker.take_turn():
        pass
    assert street.found(8, "roof") == [True]
    assert Training.objects.count() == 1


def test_a_picture_labelled_before_it_was_examined_teaches_afterwards(street):
    street.build(1, examine=False)
    street.label([8], "roof")
    learn_quickly()
    assert Library.get().training is None
    assert Pattern.named("roof").vector
    street.examine(8)
    learn_quickly()
    assert suggestions(Pattern.named("roof")).exists()


def test_the_machines_labels_go_with_the_last_example(street):
    street.label([0], "roof")
    learn_quickly()
    labelling.remove(Region.objects.get(source=Source.CURATOR), None)
    learn_fully()
    assert not Region.objects.exists()


def test_replacing_a_picture_keeps_its_labels(street):
    street.label([0], "roof")
    street.scans.add("0.jpg").store()
    assert Region.objects.get().picture.retired_at
    assert len(taught_lessons()[1][0].labels) == 1


@pytest.mark.parametrize("segmenter", ["patches", "jseg", "k-means"])
def test_a_roof_is_proposed(street, segmenter):
    proposed = boxes_of(proposals(street.pictures[0], segmenter))
    assert overlaps(boxes_of(street.parts(0, "roof")), proposed).max() > 0.6


def test_small_objects_are_boxed_one_by_one_and_not_sought_again_without_cause(scans, few_classifiers):
    street = Street(scans, houses=5)
    street.label([0, 2, 4], "pane")
    learn_fully()
    found, guesses = street.found(3, "pane", is_firm=True), street.guesses(3, "pane", is_firm=True)
    assert sum(found) >= 0.75 * max(len(found), len(guesses))

    street.label([0], "roof", complete=False)
    learn_fully()
    assert street.guesses(3, "pane", is_firm=True) == guesses
