import html
import json
import re

import pytest

from gallery.models import Item, Visibility
from search.patterns.models import Region, Source
from tests.search.asking import describe
from tests.search.composer.labelled import LEFT, RIGHT, label, layout_in, streets

TOWER_EAST = json.dumps([{"label": "tower", "box": RIGHT}, {"label": "tree", "box": LEFT}])


@pytest.fixture(autouse=True)
def works(scans, no_models):
    streets(scans)


def titles(page):
    return re.findall(r'class="card-title" dir="auto">([^<]+)', page.text)


def link(page, naming):
    return html.unescape(re.search(rf'(?s)<a [^>]*?href="([^"]+)"(?:(?!</a>).)*{naming}', page.text)[1])


def looks(client, name):
    return re.findall(r'data-crop="(\d+)"', client.get("/compose/looks", {"label": name}).text)


@pytest.mark.parametrize("path", ["/compose", "/search"])
def test_results_number_the_region_that_answers_each_object(client, path):
    page = client.get(path, {"layout": TOWER_EAST})
    assert titles(page)[0] == "Tower east"
    first = page.text.partition('id="result-1"')[2].partition("</li>")[0]
    assert re.findall(r'data-number="(\d)" x="([\d.]+)%"', first) == [("1", "70.0"), ("2", "10.0")]


def test_a_layout_is_edited_or_removed_without_losing_the_rest_of_the_search(client):
    page = client.get("/search", {"layout": TOWER_EAST, "q": "tower", "strictness": "loose"})
    assert link(page, "Remove the layout") == "/search?q=tower"
    editing = link(page, "Edit the layout")
    assert re.fullmatch(r"/compose\?layout=.+&q=tower&strictness=loose", editing)
    assert link(client.get(editing), "Anywhere") == editing + "&position=relative"


def test_the_palette_is_grouped_by_subject_and_names_nothing_hidden(client):
    label("west", "weathercock", (0.1, 0.1, 0.1, 0.1))
    label("east", "doubtful", LEFT, source=Source.MODEL, is_firm=False)
    Item.objects.filter(slug="west").update(visibility=Visibility.PRIVATE)
    page = client.get("/compose").text
    shelves = page.partition('class="shelves')[2].partition('class="adding"')[0]
    named = re.findall(r'(?:<h2>|title="Add )([^<"]+)', shelves)
    assert named == ["Buildings / Tower", "tower", "Patterns", "tree"]
    assert not re.search("weathercock|doubtful|Tower west", page)
    assert looks(client, "weathercock") == []


def test_looks_are_a_curators_regions_of_works_that_may_be_shown(client):
    label("east", "tower", LEFT, source=Source.MODEL)
    cloud = label("east", "cloud", LEFT, source=Source.MODEL)
    Item.objects.filter(slug="west").update(notice="Distressing")
    tower = Region.objects.get(picture__item__slug="east", pattern__name="tower", source=Source.CURATOR)
    assert looks(client, "TOWER") == [str(tower.pk)]
    assert looks(client, "cloud") == [str(cloud.pk)]


def test_an_item_lends_its_most_telling_regions(client):
    for number in range(20):
        label("west", "window", (number / 25, 0.5, 0.03, 0.03))
    label("west", "bell", (0.2, 0.2, 0.0004, 0.01))
    url = link(client.get("/items/west"), "Use this layout")
    assert [thing["label"] for thing in layout_in(url)] == [
        "tower",
        "tree",
        "window",
        "bell",
        *["window"] * 4,
    ]
    assert titles(client.get(url))[0] == "Tower west"


def test_without_labels_there_are_still_sketches_to_begin_with(client):
    Region.objects.all().delete()
    describe()
    assert "Use this layout" not in client.get("/items/west").text
    starters = re.findall(r'class="card-link" href="([^"]+)"', client.get("/compose").text)
    assert [client.get(html.unescape(url)).status_code for url in starters] == [200] * 3


def test_a_refused_sketch_stays_on_the_canvas_as_text(client):
    sketch = [{"box": list(LEFT), "label": '"><b>dragon'}]
    page = client.get("/compose", {"layout": json.dumps(sketch)})
    assert page.status_code == 400
    assert json.loads(html.unescape(re.search('data-layout="([^"]+)"', page.text)[1])) == sketch
    assert re.search('class="lede">[^<]*dragon', page.text)
    assert "<b>" not in page.text


def test_malformed_json_is_explained(client):
    page = client.get("/compose", {"layout": "[{"})
    assert page.status_code == 400
    assert "malformed" in page.text
