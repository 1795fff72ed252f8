import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from gallery.models import Item
from search import inference, ranking
from tests.pictures import blotches, encoded
from tests.search.asking import ask, found, refusal

pytestmark = pytest.mark.usefixtures("home", "no_models")


def test_an_empty_portal_answers():
    assert ask() == {"total": 0, "notes": [], "results": []}
    assert found(q="ship", facets=1, sort="title") == found(image=io.BytesIO(encoded(blotches(1)))) == []


def test_an_item(scans, client):
    scans.describe(
        {"id": "NM 1", "title": "Storm", "date": "c. 1855", "artist": "Ada Lund", "file": "Box/a.jpg"}
    ).store()
    item = client.get("/api/items/nm-1").json()
    assert item["date"] == {"text": "c. 1855", "earliest": 1850, "latest": 1860}
    assert (item["file"], item["creators"], item["width"], item["height"]) == ("a.jpg", ["Ada Lund"], 96, 64)
    assert client.get(item["thumbnail"])["Content-Type"] == "image/jpeg"


def test_paging_reaches_every_catalogue_match_once(monkeypatch):
    monkeypatch.setattr(ranking, "RANKING_LENGTH", 100)
    Item.objects.bulk_create(
        Item(slug=f"i{n}", title=f"Ship {n % 7}", sequence=n % 3, visibility="public") for n in range(500)
    )
    for query in ({}, {"q": "ship"}, {"q": "ship", "sort": "title"}):
        pages = [found(**query, limit=200, offset=offset) for offset in (0, 200, 400, 600)]
        assert [len(page) for page in pages] == [200, 200, 100, 0]
        assert len({slug for page in pages for slug in page}) == ask(**query)["total"] == 500


def test_a_ranking_by_degree_is_capped_and_says_so(monkeypatch):
    monkeypatch.setattr(ranking, "RANKING_LENGTH", 3)
    Item.objects.bulk_create(
        Item(slug=f"i{n}", title="Ship", sequence=n, visibility="public") for n in range(5)
    )
    answer = ask(q="ship ahoy")
    assert answer["total"] == 3
    assert "ends after 3 results" in answer["notes"][-1]


def test_facets_count_the_firm_results(scans):
    rows = [("Red ship", "Oil"), ("Red ship", "Oil"), ("Red ship", "Ink"), ("Red barn", "Chalk")]
    scans.describe(*({"title": title, "medium": medium} for title, medium in rows)).store()
    assert ask(q="red ship", facets=1)["facets"]["medium"] == [
        {"value": "Oil", "count": 2},
        {"value": "Ink", "count": 1},
    ]


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"limit": 201}, "“limit”"),
        ({"offset": -1}, "“offset”"),
        ({"from": "long ago"}, "“from”"),
        ({"sort": "best"}, "“sort”"),
        ({"box": "0,0,1"}, "four numbers"),
        ({"box": "0.5,0,0.6,1"}, "within the picture"),
        ({"box": "nan,0,1,1"}, "finite"),
        ({"q": "a" * 1001}, "the limit is 1,000"),
        ({"like": ["a"] * 51}, "at most 50"),
        ({"image": SimpleUploadedFile("a.jpg", b"words")}, "not a picture"),
    ],
)
def test_bad_input_is_refused_with_its_cause(parameters, cause):
    status, message = refusal(**parameters)
    assert status == 400
    assert cause in message


def test_an_example_past_a_limit_is_refused_by_name(settings):
    settings.MAX_EXAMPLE_PIXELS = settings.MAX_EXAMPLE_BYTES = 10**6
    for data in (bytes(10**6 + 1), encoded(Image.new("1", (2000, 1000)), "PNG")):
        status, message = refusal(image=io.BytesIO(data))
        assert status == 413
        assert "limit" in message


def test_overload_is_a_503_that_passes(client, settings):
    settings.MAX_MODEL_QUERIES = 1
    with inference.model_turn():
        response = client.post("/api/search", {"image": io.BytesIO(encoded(blotches(1)))})
    assert (response.status_code, response["Retry-After"]) == (503, "2")
    assert ask(image=io.BytesIO(encoded(blotches(1))))["total"] == 0


def test_a_query_picture_is_not_stored(home):
    before = set(home.rglob("*.*"))
    ask(image=io.BytesIO(encoded(blotches(1))))
    assert set(home.rglob("*.*")) == before
    assert not Item.objects.exists()
