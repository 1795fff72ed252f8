import io
from urllib.parse import urlencode

import numpy as np
import pytest
from django.core.management import call_command
from django.test import Client
from PIL import Image

from gallery import recycling
from gallery.models import Item, Visibility
from tests.search.asking import found, refusal
from tests.search.explore.made import FAMILIES, add_works, cells, chart, examine, on_map, scene

pytestmark = pytest.mark.usefixtures("no_models")


@pytest.fixture
def works(scans):
    add_works(scans, range(18))
    chart()


def family(name):
    return name.partition("-")[0]


def box(arrangement, left, top, right, bottom):
    return f"{arrangement}~0~{left}_{top}_{right}_{top}_{right}_{bottom}_{left}_{bottom}"


@pytest.mark.parametrize("count", [0, 1, 5])
def test_everything_is_shown_before_and_after_the_worker_has_run(scans, count):
    if count:
        add_works(scans, range(count))
    for progress in (lambda: None, examine, chart):
        progress()
        for arrangement in ("subject", "texture", "date", "date-subject", "colour-texture"):
            assert len(set(cells(arrange=arrangement).values())) == count
        for view in ("spiral", "forces"):
            assert len(scene(view=view)["works"]) == count


def test_without_the_models_the_map_goes_by_colour_and_names_its_neighbourhoods(works, client):
    assert scene()["arrangement"] == "colour"
    places = cells()
    middles = {
        each: np.mean([cell for name, cell in places.items() if family(name) == each], axis=0)
        for each in FAMILIES
    }
    homes = [min(middles, key=lambda each: np.square(middles[each] - cell).sum()) for cell in places.values()]
    assert np.mean([home == family(name) for home, name in zip(homes, places, strict=True)]) > 0.8
    [names] = client.get("/explore/names", {"tiles": "2_0_0"}).json()["tiles"]
    assert len({name["text"] for name in names} & {"Red", "Green", "Blue"}) >= 2


def test_two_axes_are_labelled_and_follow_a_corrected_date(works):
    across, up = scene(arrange="colour-date")["axes"]
    assert "1900" in [text for _, text, _ in across["marks"]]
    assert [text for _, text, _ in sorted(up["marks"])] == ["Blues", "Greens", "Reds"]
    before = cells(arrange="date-colour")
    Item.objects.filter(slug="red-0").update(earliest=1970, latest=1970)
    Item.objects.filter(slug="red-3").update(earliest=None, latest=None)
    after = cells(arrange="date-colour")
    assert {name for name in before if before[name] != after[name]} == {"red-0", "red-3"}
    assert after["red-0"][0] == before["blue-17"][0]
    assert scene(arrange="date-colour")["shelf"]["title"] == "Undated"


def test_new_pictures_move_nobody_and_stay_where_they_first_appear(works, scans):
    before = [cells(arrange=name) for name in ("colour", "date", "colour-texture")]
    add_works(scans, range(18, 24))
    examine()
    meanwhile = [cells(arrange=name) for name in ("colour", "date", "colour-texture")]
    chart()
    assert [cells(arrange=name) for name in ("colour", "date", "colour-texture")] == meanwhile
    for old, new in zip(before, meanwhile, strict=True):
        assert old.items() < new.items()
        assert len(set(new.values())) == 24
    call_command("arrange_map", stdout=io.StringIO())
    assert cells(arrange="colour") != meanwhile[0]


def test_a_search_lights_its_hits_which_stand_for_their_squares_or_gather_alone(works):
    assert {family(name) for name, work in on_map(subject="red").items() if work["lit"]} == {"red"}
    assert cells(subject="red") == cells()
    assert [(name, work["weight"]) for name, work in on_map(level=5, q="blue-5").items()] == [("blue-5", 18)]
    assert sorted(cells(subject="red", only=1)) == sorted(found(subject="red"))


def test_an_area_is_a_filter_that_outlasts_changes_to_the_search(works, client):
    area = box("date", 0, -99, 3, 0)
    inside = {name for name, (x, _) in cells(arrange="date").items() if x < 3}
    assert 0 < len(inside) < 18
    assert set(found(area=area)) == inside
    assert set(found(area=area, subject="red")) == {name for name in inside if family(name) == "red"}
    assert "Area of the map" in client.get("/search", {"area": area}).text

    left = {name for name, (x, _) in cells(arrange="colour", subject="red", only=1).items() if x < 0}
    assert 0 < len(left) < 6
    assert set(found(area=box("colour", -9, -9, 0, 9) + "~subject=red")) == left


def test_the_spiral_ranks_by_likeness_to_its_centre_and_the_web_links_like_with_like(works):
    spiral = scene(view="spiral", centre="green-4")["works"]
    assert spiral[0]["name"] == "green-4"
    assert {family(work["name"]) for work in spiral[:6]} == {"green"}
    web = scene(view="forces")
    assert {
        family(web["works"][a]["name"]) == family(web["works"][b]["name"]) for a, b, _ in web["links"]
    } == {True}


def slots(works):
    sheet = Client().get("/explore/sheets/48.jpg", {"pictures": ",".join(str(work["id"]) for work in works)})
    pixels = np.asarray(Image.open(io.BytesIO(sheet.content)))
    return sheet.content, [np.ptp(pixels[24, 24 + 48 * slot]) > 50 for slot in range(len(works))]


def test_a_withdrawn_picture_leaves_map_and_sheets_at_once_and_a_veiled_one_is_never_drawn(works, home):
    before = on_map()
    three = [before[name] for name in ("red-0", "green-1", "blue-2")]
    assert slots(three)[1] == [True, True, True]
    edition = scene()["edition"]
    Item.objects.filter(slug="red-0").update(visibility=Visibility.PRIVATE)
    Item.objects.filter(slug="green-1").update(notice="Human remains")
    after, (sheet, shown) = on_map(), slots(three)
    assert shown == [False, False, True]
    assert after.keys() == before.keys() - {"red-0"}
    assert after["green-1"]["thumbnail"] is None
    assert scene()["edition"] != edition

    recycling.move_to_bin(Item.objects.filter(slug="red-0"), None)
    recycling.delete_for_good(Item.objects.all())
    assert not list(home.glob("cache/sheets/*/*"))
    assert (on_map(), slots(three)[0]) == (after, sheet)


@pytest.mark.parametrize("hidden", [2, 20], ids=["a few", "most"])
def test_hidden_works_have_a_place_for_curators_and_leave_no_trace_for_visitors(
    works, scans, admin_client, hidden
):
    before = scene(), on_map()
    add_works(scans, range(18, 18 + hidden))
    Item.objects.exclude(slug__in=before[1]).update(visibility=Visibility.PRIVATE)
    chart()
    assert (scene(), on_map()) == before
    assert len(set(cells(admin_client).values())) == 18 + hidden
    assert scene(admin_client)["shelf"] is None


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("/explore?view=cube", "one of map, spiral"),
        ("/explore?arrange=date-date", "by two of them"),
        ("/explore/tiles?tiles=99_0_0", "level_x_y"),
        ("/explore/names?tiles=" + ",".join(["0_0_0"] * 65), "1 to 64"),
        ("/explore/sheets/48.jpg?pictures=1,x", "1 to 64"),
        ("/search?area=colour~0~1_2_3", "no area of the map"),
        ("/search?area=colour~0~" + "_".join("1" * 202), "limit is 100"),
    ],
)
def test_a_bad_address_is_refused_with_the_reason(home, client, url, reason):
    response = client.get(url)
    assert response.status_code == 400
    assert reason in response.text


def test_areas_within_areas_count_towards_the_limit(home):
    area = plain = box("colour", 0, 0, 1, 1)
    for _ in range(6):
        area = f"{plain}~{urlencode({'area': area})}"
    assert "limit is 6 areas" in refusal(area=area)[1]
