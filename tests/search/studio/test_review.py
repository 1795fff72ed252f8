import pytest
from django.urls import reverse

from search.patterns.models import Region, Rejection, Source
from search.studio.crops import Crop
from search.vision.objects.shapes import WHOLE, Shape
from tests.search.studio.doing import BOX, guessed, stored


@pytest.fixture
def grid(pictures, roof):
    for picture, confidence in zip(pictures.values(), (0.99, 0.6, 0.7, 0.8), strict=True):
        guessed(picture, roof, confidence=confidence)
    return reverse("admin:review", args=[roof.pk])


def answer(client, url, **form):
    tokens = [token for _, _, token in client.get(url).context["suggestions"]]
    return client.post(url, {"suggestion": tokens, **form}, follow=True)


def titles(rows):
    return sorted(row.picture.item.title for row in rows)


def test_the_marked_ones_get_their_verdict_and_the_rest_the_buttons(curator, grid):
    page = answer(curator, grid, **{"verdict-0": "reject", "rest": "accept"})
    assert "3 accepted, 1 rejected" in page.text
    assert titles(Rejection.objects.all()) == ["Harbour"]
    assert (len(stored()), stored(Source.MODEL)) == (3, [])


def test_unmarked_and_doubly_marked_ones_stay_open(curator, grid):
    assert "Nothing was saved" in answer(curator, grid).text
    page = answer(curator, grid, **{"verdict-0": ["accept", "reject"], "verdict-1": "accept"})
    assert titles(Region.objects.filter(source=Source.CURATOR)) == ["Secret mill"]
    assert len(page.context["suggestions"]) == 3


def test_rounds_are_undone_one_by_one(curator, grid):
    url = answer(curator, grid, **{"verdict-0": "accept"}).redirect_chain[-1][0]
    url = answer(curator, url, rest="reject").redirect_chain[-1][0]
    url = curator.post(url, {"undo": ""}).url
    assert (stored(), Rejection.objects.count()) == ([("roof", BOX)], 0)
    assert curator.post(url, {"undo": ""}).url == grid
    assert (stored(), len(stored(Source.MODEL))) == ([], 4)


def test_an_empty_grid_says_why(curator, roof):
    url = reverse("admin:review", args=[roof.pk])
    assert "needs examples first" in curator.get(url).text
    roof.is_blocked = True
    roof.save()
    assert "is blocked" in curator.get(url).text


@pytest.mark.parametrize(
    ("shape", "view_box", "size"),
    [
        (Shape.of_box(0.45, 0.4, 0.1, 0.2), "1720.0 720.0 560.0 560.0", 1024),
        (Shape.of_box(0.99, 0, 0.01, 0.01), "3944.0 0.0 56.0 56.0", 2048),
        (WHOLE, "0.0 -1000.0 4000.0 4000.0", 512),
    ],
)
def test_a_crop_stays_within_the_picture_and_is_sharp_enough(picture, shape, view_box, size):
    picture.width, picture.height = 4000, 2000
    crop = Crop(picture, shape)
    assert (crop.view_box, crop.source) == (view_box, picture.url(size))
