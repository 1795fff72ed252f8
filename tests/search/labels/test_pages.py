import re

import pytest

from gallery.accounts.roles import Role
from gallery.models import Item, Subject, Visibility
from search.patterns.models import Pattern, Region, Source
from search.vision.objects.shapes import WHOLE, Shape
from tests.gallery.accounts.staff import signed_in

CORNER = Shape.of_box(0, 0, 0.25, 0.25)
MACHINE = {"source": Source.MODEL, "confidence": 0.87}


@pytest.fixture(autouse=True)
def works(scans, no_models):
    records = [{"id": name, "title": f"Work {name}", "file": f"{name}.png"} for name in "ab"]
    scans.describe(*(record | {"subjects": "Buildings > Houses"} for record in records)).store()


def label(slug, name, shape=CORNER, count=1, **fields):
    owners = {"picture": Item.objects.get(slug=slug).first_picture, "pattern": Pattern.named(name)}
    Region.objects.bulk_create(Region.at(shape, **owners, **fields) for _ in range(count))


def crops(page):
    return re.findall(r'href="/items/(\w+)\?label=', page.text)


def test_an_item_outlines_its_labels_and_says_whose_they_are(client):
    label("a", "roof")
    label("a", "<b>door", Shape.of_box(0.8, 0.8, 0.1, 0.1), **MACHINE)
    label("a", "night", WHOLE)
    label("a", "doubtful", **MACHINE, is_firm=False)
    page = client.get("/items/a").text
    assert len(re.findall("<polygon", page)) == 2
    assert len(re.findall('<polygon[^>]+class="machine"', page)) == 1
    assert re.search("Upper left <[^>]+>Curator", page)
    assert re.search("Lower right <[^>]+>Machine, 87% sure", page)
    assert 'href="/browse/patterns/night"' in page
    assert "doubtful" not in page
    assert "<b>" not in page


def test_hundreds_of_labels_make_a_short_list_and_several_pages(client):
    label("a", "window", count=100)
    label("b", "window", **MACHINE)
    assert "and 88 more" in client.get("/items/a").text
    assert crops(client.get("/browse/patterns/window"))[:3] == ["a", "b", "a"]
    assert len(crops(client.get("/browse/patterns/window?page=3"))) == 101 - 2 * 48


def test_sensitive_items_give_no_crops(client):
    label("a", "roof")
    Item.objects.filter(slug="a").update(notice="Remains")
    for url in ("/browse/patterns", "/browse/patterns/roof"):
        assert "/pictures/" not in client.get(url).text
    label("b", "roof")
    assert crops(client.get("/browse/patterns/roof")) == ["b"]


@pytest.mark.parametrize(
    "hide",
    [
        lambda: Item.objects.update(visibility=Visibility.PRIVATE),
        lambda: Pattern.objects.update(is_held_back=True),
    ],
)
def test_a_pattern_with_nothing_visible_does_not_exist(client, hide):
    label("a", "roof", **MACHINE)
    assert "/browse/patterns" in client.get("/").text
    hide()
    assert client.get("/browse/patterns/roof").status_code == 404
    assert "/browse/patterns" not in client.get("/").text
    assert signed_in(Role.CURATOR).get("/browse/patterns/roof").status_code == 200


def test_a_pattern_and_its_subjects_lead_to_each_other(client):
    label("a", "roof")
    Pattern.objects.update(subject=Subject.objects.get(name="Houses"))
    assert "/browse/patterns/roof" in client.get("/browse/subjects/buildings").text
    assert "/browse/subjects/houses" in client.get("/browse/patterns/roof").text


def test_a_label_filter_can_be_removed(client):
    label("a", "roof")
    assert (
        'href="/search?subject=Houses" aria-label="Remove roof"'
        in client.get("/search?label=roof&subject=Houses").text
    )
