import pytest
from django.urls import reverse

from search.patterns.models import Pattern, Region, Rejection, Source
from tests.search.studio.doing import BOX, OTHER_BOX, act, given, guessed, label, shown, stored


def test_a_new_name_makes_a_pattern_and_a_known_one_is_reused(labeller, picture):
    label(labeller, picture, " Maker's  mark ")
    answer = label(labeller, picture, "MAKER'S MARK", OTHER_BOX).json()
    assert [pattern["name"] for pattern in answer["state"]["patterns"]] == ["Maker's mark"]
    assert stored() == [("Maker's mark", BOX), ("Maker's mark", OTHER_BOX)]
    assert Region.objects.get(pk=answer["key"]).made_by == labeller.user


def test_a_polygon_and_the_whole_picture_can_be_labelled(curator, picture):
    triangle = [[0.1, 0.5], [0.3, 0.1], [0.5, 0.5]]
    act(curator, picture, "label", name="roof", shape={"box": BOX, "outline": triangle})
    act(curator, picture, "label", name="night", shape={"box": BOX, "is_whole": True})
    assert [entry["shape"] for entry in shown(curator, picture)] == [
        {"box": [0.1, 0.1, 0.4, 0.4], "outline": triangle, "is_whole": False},
        {"box": [0, 0, 1, 1], "outline": [], "is_whole": True},
    ]


def test_a_save_that_is_sent_twice_gives_one_label(curator, picture):
    assert label(curator, picture, "roof").json()["key"] == label(curator, picture, "roof").json()["key"]
    assert stored() == [("roof", BOX)]


def test_undo_takes_back_only_ones_own_work_and_can_be_redone(curator, labeller, picture):
    step = label(curator, picture, "roof").json()["step"]
    label(labeller, picture, "door", OTHER_BOX)
    assert act(labeller, picture, "undo", step=step).status_code == 400
    undoing = act(curator, picture, "undo", step=step).json()["step"]
    assert stored() == [("door", OTHER_BOX)]
    act(curator, picture, "undo", step=undoing)
    assert stored() == [("door", OTHER_BOX), ("roof", BOX)]


def test_two_people_who_change_one_label_both_keep_their_work(curator, labeller, picture, roof):
    key = str(given(picture, roof).pk)
    label(curator, picture, "gable", key=key)
    label(labeller, picture, "roof", OTHER_BOX, key=key)
    assert stored() == [("gable", BOX), ("roof", OTHER_BOX)]
    assert act(labeller, picture, "remove", key=key).status_code == 200
    assert len(stored()) == 2


def test_the_machines_labels_are_marked_and_can_be_judged_after_a_retraining(curator, picture, roof):
    guessed(picture, roof, BOX, 0.9)
    guessed(picture, roof, OTHER_BOX, 0.6)
    right, wrong = shown(curator, picture)
    assert (right["confidence"], wrong["confidence"]) == (0.9, 0.6)
    Region.objects.all().delete()
    act(curator, picture, "accept", keys=[right["key"]])
    act(curator, picture, "remove", key=wrong["key"])
    assert [entry["confidence"] for entry in shown(curator, picture)] == [None]
    assert (stored(), Rejection.objects.get().box) == ([("roof", BOX)], OTHER_BOX)


def test_a_picture_is_fully_labelled_only_for_the_patterns_named(curator, picture, roof):
    guessed(picture, roof)
    guessed(picture, Pattern.named("door"), OTHER_BOX)
    answer = act(curator, picture, "complete", patterns=[roof.pk], is_complete=True).json()
    assert (answer["state"]["complete"], stored(Source.MODEL)) == ([roof.pk], [("door", OTHER_BOX)])
    answer = act(curator, picture, "complete", patterns=[roof.pk], is_complete=False).json()
    assert answer["state"]["complete"] == []


@pytest.mark.parametrize(
    ("name", "shape", "cause"),
    [
        (" ", {"box": BOX}, "name"),
        ("x" * 501, {"box": BOX}, "500"),
        ("roof", {"box": [2, 2, 1, 1]}, "area within the picture"),
        ("roof", {"box": [0, 0, 1]}, "box"),
        ("roof", {"box": [0, 0, 1, float("nan")]}, "finite"),
        ("roof", {"box": BOX, "outline": [[0, 0], [1, 1]]}, "corners"),
    ],
)
def test_a_bad_label_is_refused_with_its_cause(curator, picture, name, shape, cause):
    response = act(curator, picture, "label", name=name, shape=shape)
    assert (response.status_code, Pattern.objects.count()) == (400, 0)
    assert cause in response.json()["problem"]


def test_regions_are_proposed_by_the_method_asked_for(curator, picture):
    url = reverse("admin:studio-proposals", args=[picture.pk])
    shapes = curator.get(url, {"by": "k-means"}).json()["shapes"]
    act(curator, picture, "label", name="blot", shape=shapes[0])
    assert Region.objects.get().outline == shapes[0]["outline"]
    assert "jseg" in curator.get(url, {"by": "magic"}).json()["problem"]


def test_a_name_stays_text(curator, picture):
    label(curator, picture, "</script><b>")
    pattern = Pattern.objects.get()
    for url in (
        reverse("admin:studio", args=[picture.pk]),
        reverse("admin:choose-pictures"),
        reverse("admin:review", args=[pattern.pk]),
        reverse("admin:search_pattern_changelist"),
        reverse("admin:search_pattern_change", args=[pattern.pk]),
        reverse("admin:search_pattern_delete", args=[pattern.pk]),
    ):
        response = curator.get(url)
        assert (response.status_code, "<b>" in response.text) == (200, False), url
