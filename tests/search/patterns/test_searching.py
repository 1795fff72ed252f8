from django.test import Client

from gallery.audience import Audience
from gallery.models import Item, Subject, SubjectLabel
from search.patterns.models import Pattern, Region, visible_regions
from search.vision.objects.shapes import Shape
from tests.search.asking import ask, firm, found

MIDDLE = (0.3, 0.3, 0.4, 0.4)


def label(picture, name, box=MIDDLE, confidence=None):
    region = Region.at(Shape(box), picture=picture, pattern=Pattern.named(name))
    if confidence:
        region.source, region.confidence, region.is_firm = "model", confidence, confidence >= 0.5
    region.save()


def regions_of(slug):
    return Client().get(f"/api/items/{slug}").json()["regions"]


def test_a_label_ranks_by_area_and_position(pictures):
    label(pictures[0], "boat", (0, 0, 0.2, 0.2))
    label(pictures[1], "boat", (0.4, 0.4, 0.2, 0.2))
    label(pictures[2], "boat")
    assert found(label="Boat") == ["c", "b", "a"]
    assert ask(label="boat")["results"][0]["box"] == list(MIDDLE)


def test_a_usual_companion_raises_the_weight(pictures):
    label(pictures[0], "boat")
    label(pictures[1], "boat")
    label(pictures[1], "sea")
    Pattern.objects.filter(name="boat").update(learned={"companions": [Pattern.named("sea").pk]})
    assert found(label="boat") == ["b", "a"]


def test_doubtful_labels_follow_as_weak_and_reasons_name_the_source(pictures):
    label(pictures[0], "boat", confidence=0.3)
    label(pictures[1], "boat", confidence=0.8)
    label(pictures[2], "boat")
    assert [(hit["id"], hit["weak"], hit["why"]) for hit in ask(label="boat")["results"]] == [
        ("c", False, ["Labelled: boat"]),
        ("b", False, ["Labelled by the machine: boat (80% sure)"]),
        ("a", True, ["Labelled by the machine: boat (30% sure)"]),
    ]
    assert regions_of("a") == []
    [region] = regions_of("b")
    assert region.items() >= {"label": "boat", "box": list(MIDDLE), "score": 0.8, "source": "model"}.items()


def test_labels_filter_together_and_beside_words(pictures):
    for picture, name in zip([*pictures, pictures[1]], ("boat", "boat", "sea", "sea"), strict=True):
        label(picture, name)
    assert found(label=["boat", "sea"]) == ["b"]
    assert found(label="boat", q="sea") == ["b"]
    assert found(label="unicorn") == []


def test_a_broader_subject_finds_its_patterns(pictures):
    vehicles = Subject.objects.create(name="Véhicules")
    SubjectLabel.objects.create(subject=vehicles, text="transport")
    Subject.objects.create(name="Boat", parent=vehicles)
    label(pictures[0], "boat")
    assert found(label="vehicules") == firm(q="transport") == ["a"]


def test_words_find_labels_together_with_the_record(scans, no_models):
    scans.describe(
        {"file": "a.jpg", "title": "Harbour"}, {"file": "b.jpg", "title": "Harbour at night"}
    ).store()
    first, second = (item.slug for item in Item.objects.order_by("title"))
    label(Item.objects.get(slug=first).first_picture, "rowing boat")
    assert firm(q="boats") == firm(q="harbour boat") == firm(q='"rowing boat"') == [first]
    assert firm(q="harbour -boat") == [second]
    assert ask(q="boat")["results"][0]["why"] == ["Labelled: rowing boat"]


def test_visitors_meet_neither_hidden_pictures_nor_held_back_labels(pictures):
    label(pictures[0], "boat")
    label(pictures[1], "boat", confidence=0.9)
    label(pictures[2], "boat")
    assert len(found(label="boat")) == len(found(q="boat")) == 3
    Pattern.objects.update(is_held_back=True)
    Item.objects.filter(slug="c").update(visibility="private")
    assert found(label="boat") == found(q="boat") == ["a"]
    assert regions_of("b") == []
    assert visible_regions(Audience.CURATOR).count() == 3
