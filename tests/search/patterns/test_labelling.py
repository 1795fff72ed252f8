import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from search.patterns import labelling
from search.patterns.models import Completion, Library, Pattern, Region, Rejection, Source, Step
from search.vision.objects.shapes import Shape

LEFT, RIGHT = Shape.of_box(0.1, 0.1, 0.2, 0.2), Shape.of_outline([(0.6, 0.1), (0.9, 0.1), (0.7, 0.5)])


@pytest.fixture
def boat(pictures):
    return Pattern.named("boat")


def guess(picture, pattern, shape):
    region = Region.at(shape, picture=picture, pattern=pattern, source=Source.MODEL, confidence=0.7)
    region.save()
    return region


def labels():
    return [(region.pattern.name, region.shape, region.source) for region in Region.objects.order_by("x")]


def test_undo_leaves_another_persons_work_and_can_be_redone(pictures, boat):
    one, other = User.objects.create(username="one"), User.objects.create(username="other")
    labelling.add(pictures[0], boat, RIGHT, one)
    labelling.add(pictures[0], boat, LEFT, other)
    undone = labelling.undo(Step.objects.get(user=one))
    assert labels() == [("boat", LEFT, "curator")]
    labelling.undo(undone)
    labelling.undo(undone)
    assert labels() == [("boat", LEFT, "curator"), ("boat", RIGHT, "curator")]
    assert Region.objects.get(x=0.6).made_by == one


def test_two_people_who_draw_the_same_region_make_one_label(pictures, boat):
    first, _ = labelling.add(pictures[0], boat, LEFT, None)
    second, step = labelling.add(pictures[0], boat, Shape.of_box(0.101, 0.1, 0.2, 0.2), None)
    labelling.undo(step)
    assert first == second == Region.objects.get()


def test_a_curators_label_takes_the_place_of_the_machines(pictures, boat):
    guess(pictures[0], boat, Shape.of_box(0.1, 0.1, 0.25, 0.25))
    guess(pictures[0], boat, RIGHT)
    labelling.add(pictures[0], boat, LEFT, None)
    assert labels() == [("boat", LEFT, "curator"), ("boat", RIGHT, "model")]


def test_renaming_a_machine_label_rejects_the_old_name(pictures, boat):
    _, step = labelling.change(guess(pictures[0], boat, LEFT), Pattern.named("ship"), LEFT, None)
    assert labels() == [("ship", LEFT, "curator")]
    assert Rejection.objects.get().pattern == boat
    labelling.undo(step)
    assert labels() == [("boat", LEFT, "model")]
    assert not Rejection.objects.exists()


def test_a_suggestion_can_be_accepted_after_a_training_has_replaced_it(pictures, boat):
    token = labelling.token_of(guess(pictures[0], boat, RIGHT))
    Region.objects.all().delete()
    labelling.accept([labelling.region_of(token)], None)
    assert labels() == [("boat", RIGHT, "curator")]
    assert labelling.region_of(token[1:]) is None
    boat.delete()
    assert labelling.region_of(token) is None


def test_a_late_rejection_does_not_remove_what_another_has_accepted(pictures, boat):
    suggestion = guess(pictures[0], boat, LEFT)
    labelling.accept([suggestion], None)
    labelling.reject([suggestion], None)
    assert labels() == [("boat", LEFT, "curator")]
    assert not Rejection.objects.exists()


def test_completing_a_picture_drops_the_machines_labels(pictures, boat):
    guess(pictures[0], boat, LEFT)
    step = labelling.set_complete(pictures[0], [boat], True, None)
    assert not labels()
    assert Completion.objects.count() == 1
    labelling.undo(step)
    assert labels()
    assert not Completion.objects.exists()


def test_only_curators_changes_call_for_training(pictures, boat):
    before = Library.get().taught
    guess(pictures[0], boat, LEFT)
    Pattern.objects.update(is_held_back=True, learned={"vector": {}})
    assert Library.get().taught == before
    labelling.remove(Region.objects.get(), None)
    assert Library.get().taught > before


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name": " BOAT"}, "already"),
        ({"curator_weights": {"area": 2}}, "from 0 to 1"),
        ({"curator_ranges": {"area": [0.5, 0.1]}}, "before it begins"),
        ({"curator_vector": {"charm": 1}}, "charm"),
    ],
)
def test_a_pattern_refuses_bad_settings(boat, values, message):
    with pytest.raises(ValidationError, match=message):
        Pattern(**{"name": "ship"} | values).clean()
