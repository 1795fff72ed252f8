import json

import pytest
from PIL import Image

from gallery.models import Item, Picture, Visibility
from search.layout import stages
from search.patterns.models import Pattern, Region, Source
from search.patterns.profiles import learn_profiles, measure_new_labels
from search.vision.objects.shapes import Shape
from tests.search.asking import ask, firm, found, refusal

TOWER, BOAT, SUN = [0.1, 0.1, 0.2, 0.5], [0.1, 0.7, 0.4, 0.2], [0.7, 0.1, 0.1, 0.1]
HARBOUR = [("tower", TOWER), ("boat", BOAT), ("sun", SUN)]
WORKS = {
    "busy": ("blue", HARBOUR + [("boat", [0.08 * n, 0.5, 0.05, 0.05]) for n in range(10)]),
    "harbour": ("red", HARBOUR),
    "mirrored": (
        "green",
        [(name, [1 - x / 2 - w / 2, y / 2, w / 2, h / 2]) for name, (x, y, w, h) in HARBOUR],
    ),
    "ashore": ("green", [("tower", TOWER), ("sun", SUN)]),
    "dawn": ("green", [("sun", SUN)]),
}


def sketch(*objects, **more):
    return json.dumps([{"label": name, "box": box, **more} for name, box in objects])


def add(work, name, box, **fields):
    picture = Picture.objects.get(item__slug=work)
    region = Region.at(Shape(tuple(box)), picture=picture, pattern=Pattern.named(name), **fields)
    region.save()
    return region


@pytest.fixture(autouse=True)
def works(scans, no_models):
    """Labelled, but neither examined nor learned from."""
    for work, (colour, regions) in WORKS.items():
        scans.add(f"{work}.png", image=Image.new("RGB", (40, 30 + len(regions)), colour))
    scans.describe(*({"file": f"{w}.png", "id": w, "title": w, "type": WORKS[w][0]} for w in WORKS)).store()
    for work, (_, regions) in WORKS.items():
        for name, box in regions:
            add(work, name, box)


def test_the_same_composition_leads_and_each_hit_says_what_answered():
    hits = ask(layout=sketch(("Boat", BOAT), ("tower", TOWER), ("sun", SUN)))["results"]
    assert [(hit["id"], hit["weak"]) for hit in hits] == [
        ("harbour", False),
        ("busy", False),
        ("ashore", False),
        ("mirrored", True),
    ]
    assert hits[1]["answers"] == [BOAT, TOWER, SUN]
    assert hits[2]["answers"] == [None, TOWER, SUN]
    assert ask(layout=sketch(("sun", SUN), ("sun", TOWER)))["results"][0]["answers"] == [SUN, None]


def test_strictness_decides_how_much_may_be_missing():
    assert "dawn" in found(layout=sketch(*HARBOUR), strictness="loose")
    assert found(layout=sketch(*HARBOUR), strictness="strict") == ["harbour", "busy", "mirrored"]


def test_relative_position_finds_it_smaller_and_mirrored(monkeypatch):
    hits = {hit["id"]: hit for hit in ask(layout=sketch(*HARBOUR), position="relative")["results"]}
    assert hits["mirrored"]["score"] == pytest.approx(1, abs=1e-3)
    assert hits["mirrored"]["answers"][0] == pytest.approx(WORKS["mirrored"][1][0][1])
    monkeypatch.setattr(stages, "SHORTLIST", 2)
    answer = ask(layout=sketch(*HARBOUR), position="relative")
    assert [hit["weak"] for hit in answer["results"]] == [False, False, True, True]
    assert "Only the 2 most promising" in answer["notes"][0]


def test_the_published_form_needs_a_layout():
    assert found(layout=sketch(*HARBOUR), by="pcv")[:2] == ["busy", "harbour"]
    assert refusal(by="pcv")[0] == 400


def test_it_combines_with_words_and_filters():
    assert firm(layout=sketch(*HARBOUR), q="busy") == ["busy"]
    assert found(layout=sketch(*HARBOUR), type="green") == ["ashore", "mirrored"]
    for options in ({}, {"position": "relative"}, {"by": "pcv"}):
        assert found(layout=sketch(*HARBOUR), type="none", **options) == []


def test_a_colour_or_a_look_picks_among_equal_layouts():
    assert "not been measured" in ask(layout=sketch(("tower", TOWER), colour="blue"))["notes"][0]
    list(measure_new_labels())
    learn_profiles()
    assert firm(layout=sketch(("tower", TOWER), colour="#00f")) == ["busy"]
    Pattern.objects.update(curator_weights={"redness": 1, "yellowness": 1})
    look = Region.objects.get(pattern__name="tower", picture__item__slug="busy")
    assert found(layout=sketch(("tower", TOWER)))[0] != "busy"
    assert found(layout=sketch(("tower", TOWER), look=look.pk))[0] == "busy"


def test_a_patterns_weights_decide_which_difference_matters():
    add("dawn", "bird", [0.55, 0.4, 0.2, 0.2])
    add("ashore", "bird", [0.4, 0.55, 0.2, 0.2])
    for unimportant, first in (("x", "dawn"), ("y", "ashore")):
        Pattern.objects.update(curator_weights={unimportant: 0})
        assert found(layout=sketch(("bird", [0.4, 0.4, 0.2, 0.2])))[0] == first


def test_what_is_hidden_is_refused_like_what_is_unknown(admin_client):
    unknown = [refusal(layout=sketch(("kite", SUN))), refusal(layout=sketch(("sun", SUN), look=9999))]
    assert unknown[0] == (400, "“layout” is not valid: the label “kite” is unknown.")
    assert unknown[1][0] == 400
    add("dawn", "kite", SUN)
    add("dawn", "sun", BOAT, pk=9999)
    assert found(layout=sketch(("kite", SUN))) == ["dawn"]
    Item.objects.filter(slug="dawn").update(visibility=Visibility.PRIVATE)
    assert [refusal(layout=sketch(("kite", SUN))), refusal(layout=sketch(("sun", SUN), look=9999))] == unknown
    assert admin_client.get("/api/search", {"layout": sketch(("kite", SUN))}).json()["total"] == 1


def test_a_held_back_machine_label_does_not_answer():
    add("dawn", "boat", BOAT, source=Source.MODEL, confidence=0.9)
    assert "dawn" in found(layout=sketch(("boat", BOAT)))
    Pattern.objects.update(is_held_back=True)
    assert "dawn" not in found(layout=sketch(("boat", BOAT)))


def test_a_label_that_the_machine_is_unsure_of_gives_only_a_weak_result():
    add("dawn", "boat", BOAT, source=Source.MODEL, confidence=0.4, is_firm=False)
    [hit] = [hit for hit in ask(layout=sketch(("boat", BOAT)))["results"] if hit["id"] == "dawn"]
    assert (hit["weak"], hit["answers"]) == (True, [BOAT])
    add("dawn", "kite", SUN, source=Source.MODEL, confidence=0.4, is_firm=False)
    assert refusal(layout=sketch(("kite", SUN)))[0] == 400
