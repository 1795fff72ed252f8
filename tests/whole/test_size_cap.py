"""Walks every URL pattern that names a picture: none may give a visitor more pixels than the cap allows."""

import io
import itertools
import re

import pytest
from PIL import Image

from gallery.accounts.roles import Role
from gallery.iiif.addresses import image_service_path
from gallery.models import Item, Picture, Site
from gallery.models.items import SMALLEST_CAP
from gallery.models.pictures import RENDITION_SIZES
from search.explore.sheets import SLOT_SIZES
from tests.gallery.accounts.staff import signed_in
from tests.gallery.iiif.viewing import pixels_in, service_of, stitched
from tests.pictures import blotches
from tests.whole.test_privacy import PARAMETER, routes


@pytest.fixture
def picture(scans, no_models):
    """Has stripes one pixel wide, which any smaller copy turns to grey."""
    stripes = Image.frombytes("L", (2400, 400), b"\x00\xff" * 480_000)
    scans.add("a.png", image=stripes).store()
    Item.objects.update(downloadable=True)
    return Picture.objects.get()


def images_given(client, picture, identifiers):
    """The longest side and the validator of every image that is answered."""
    values = {
        "picture_id": [picture.pk],
        "checksum": [picture.original_id[:8]],
        "identifier": identifiers,
        "size": [*RENDITION_SIZES, "max", "^max", "2400,", "^!2400,2400"],
        "panel": ["hues"],
        "region": ["full", "0,0,1200,400"],
        "rotation": [0],
        "file_name": ["default.jpg"],
    }
    found = {}
    for route in routes():
        if {"picture_id", "identifier"} & set(names := PARAMETER.findall(route)) and not route.startswith(
            "admin/"
        ):
            for chosen in itertools.product(*(values[name] for name in names)):
                response = client.get(url := "/" + PARAMETER.sub("{}", route).format(*chosen))
                if response.get("Content-Type", "").startswith("image/"):
                    found[url] = max(Image.open(io.BytesIO(response.getvalue())).size), response.get("ETag")
    return found


@pytest.mark.parametrize(
    ("item_cap", "site_cap", "cap"), [(200, None, 200), (3000, 700, 700), (2100, 2200, 2100)]
)
def test_no_route_gives_more_than_the_cap(picture, client, item_cap, site_cap, cap):
    identifiers = [service_of(client, "a").rpartition("/")[2]]
    before = images_given(client, picture, identifiers)
    assert sum(side > cap for side, _ in before.values()) >= 3

    Item.objects.update(size_cap=item_cap)
    Site.objects.create(size_cap=site_cap)
    after = images_given(
        client, picture, [*identifiers, f"{identifiers[0]}-{cap}", f"{identifiers[0]}-{cap + 1}"]
    )
    assert max(side for side, _ in after.values()) == cap
    for url in before.keys() & after.keys():
        assert before[url][0] == after[url][0] or before[url][1] != after[url][1], url


@pytest.mark.parametrize("cap", [600, 2100])
def test_regions_add_up_to_no_more_than_the_capped_picture(picture, client, cap):
    uncapped = image_service_path(picture)
    assert stitched(client, client.get(f"{uncapped}/info.json").json(), 1).std() > 120
    Item.objects.update(size_cap=cap)
    info = client.get(f"{uncapped}/info.json", follow=True).json()
    assert (info["width"], info["height"]) == (cap, cap // 6)
    assert stitched(client, info, 1).std() < 60
    assert pixels_in(client.get(f"{info['id']}/pct:0,0,10,10/max/0/default.png")).shape[1] == cap // 10
    assert client.get(f"{uncapped}/0,0,512,400/max/0/default.jpg").status_code == 403


def test_pages_offer_visitors_the_capped_picture_and_curators_the_whole(picture, client):
    Item.objects.update(size_cap=600)
    for viewer, width in ((client, 600), (signed_in(Role.CURATOR), 2400)):
        page = viewer.get("/items/a").text
        assert ("Download the original" in page) == (width == 2400)
        assert max(map(int, re.findall(r"\.jpg (\d+)w", page))) == min(width, 2048)
        assert viewer.get(re.search(r'data-info="(.+?)"', page)[1]).json()["width"] == width
        canvas = viewer.get("/iiif/items/a/manifest").json()["items"][0]
        assert (canvas["width"], canvas["items"][0]["items"][0]["body"]["width"]) == (2400, width)


def test_a_small_page_gives_no_way_to_an_original_that_holds_a_large_one(scans, client):
    blotches(1).save(scans.folder / "a.tif", save_all=True, append_images=[blotches(2, (400, 300))])
    scans.store()
    small = Picture.objects.get(page=0)
    for cap, status in ((400, 200), (399, 404)):
        Item.objects.update(downloadable=True, size_cap=cap)
        assert client.get(f"/pictures/{small.pk}/{small.original_id[:8]}/original").status_code == status


def test_the_maps_thumbnails_are_smaller_than_any_cap():
    assert max(SLOT_SIZES) <= SMALLEST_CAP
