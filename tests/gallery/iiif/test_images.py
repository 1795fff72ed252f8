from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
import pyvips
from PIL import ExifTags, Image

from gallery import integrity, locks, recycling
from gallery.accounts.roles import Role
from gallery.iiif import images, pyramids
from gallery.imaging import pictures
from gallery.models import Item, Picture, Visibility
from tests.gallery.accounts.staff import signed_in
from tests.gallery.iiif.viewing import difference, pixels_in, service_of, stitched, tiles
from tests.pictures import blotches

LARGE = (2051, 601)
"""Just large enough for a pyramid, and odd at every level."""
TILE = "512,0,512,512/512,512/0/default.jpg"


def kept(home, folder):
    return [path for path in (home / folder).rglob("*") if path.is_file()]


@pytest.fixture
def service(scans, client):
    scans.add("a.png", image=blotches(1, LARGE)).store()
    return service_of(client, "a")


@pytest.mark.parametrize("size", [LARGE, (700, 513), (4100, 3)])
def test_the_tiles_of_every_level_make_up_the_picture(scans, home, client, size):
    scans.add("a.png", image=(image := blotches(1, (size[0], 601)).crop((0, 0, *size)))).store()
    info = client.get(service_of(client, "a"), follow=True).json()
    factors = info["tiles"][0]["scaleFactors"]
    for factor in factors:
        # A sliver is all edge, where the pyramid's JPEG pales the colours.
        assert difference(stitched(client, info, factor), image) < (factor + 2 if size[1] > 3 else 45)
    assert len(kept(home, "cache/tiles")) == len(
        {url for factor in factors for url, _ in tiles(info, factor)}
    )
    assert len(kept(home, "pyramids")) == (size[0] > 2048)


@pytest.mark.parametrize(("size", "in_memory"), [((300, 200), 10**9), (LARGE, 10**9), (LARGE, 0)])
def test_every_answer_shows_a_turned_photograph_upright(scans, client, monkeypatch, size, in_memory):
    monkeypatch.setattr(pictures, "MOST_PIXELS_TURNED_IN_MEMORY", in_memory)
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    blotches(1, size).save(scans.folder / "a.jpg", exif=exif, quality=95)
    scans.store()
    upright, service = blotches(1, size).rotate(-90, expand=True), service_of(client, "a")
    info = client.get(f"{service}/info.json").json()
    assert (info["width"], info["height"]) == upright.size
    top = upright.crop((0, 0, upright.width, upright.height // 2))
    for request, expected in {"full/max": upright, "full/,150": upright, "pct:0,0,100,50/max": top}.items():
        assert difference(pixels_in(client.get(f"{service}/{request}/0/default.jpg")), expected) < 12


def test_every_kind_of_master_gives_the_same_colours(scans, client):
    image = blotches(2, (2052, 200))
    scans.add("cmyk.tif", "adobe.jpg", image=image.convert("CMYK")).add(
        "wavelets.jp2", "bitmap.bmp", image=image
    )
    blotches(3).save(scans.folder / "pages.tif", save_all=True, append_images=[image])
    scans.store()
    for name in ("cmyk", "adobe", "wavelets", "bitmap", "pages"):
        part = pixels_in(client.get(f"{service_of(client, name, -1)}/1000,0,400,200/max/0/default.webp"))
        assert difference(part, image.crop((1000, 0, 1400, 200))) < 6, name


def test_a_huge_scan_is_given_up_to_the_stated_limit(scans, client):
    pyvips.Image.black(9000, 600).tiffsave(scans.folder / "a.tif", tile=True, compression="deflate")
    scans.store()
    service = service_of(client, "a")
    info = client.get(f"{service}/info.json").json()
    assert info["maxWidth"] == 4096 >= max(size["width"] for size in info["sizes"])
    assert pixels_in(client.get(f"{service}/full/max/0/default.jpg")).shape[1] == 4096
    assert client.get(f"{service}/full/4097,/0/default.jpg").status_code == 400


def test_only_tiles_are_kept_and_they_are_read_back(service, home, client):
    for request in (
        "1,0,512,512/max/0/default.jpg",
        "0,0,512,512/511,/0/default.jpg",
        "0,0,512,512/max/0/gray.jpg",
    ):
        pixels_in(client.get(f"{service}/{request}"))
    assert not kept(home, "cache/tiles")
    first = client.get(f"{service}/{TILE}")
    kept(home, "pyramids")[0].unlink()
    assert client.get(f"{service}/512,0,512,512/max/0/color.jpg").content == first.content
    assert not kept(home, "pyramids")
    assert client.get(f"{service}/{TILE}", headers={"If-None-Match": first["ETag"]}).status_code == 304


def test_a_replaced_picture_has_other_tiles_at_another_address(service, scans, client):
    before = client.get(f"{service}/{TILE}")
    scans.add("a.png", image=Image.new("RGB", LARGE, "blue")).store()
    after = client.get(f"{service_of(client, 'a')}/{TILE}")
    assert difference(pixels_in(after), Image.new("RGB", (1, 1), "blue")) < 2
    assert after["ETag"] != before["ETag"]
    assert client.get(f"{service}/{TILE}").status_code == 404


def test_a_private_picture_is_for_curators_alone_even_when_cached(service, client):
    urls = [service, f"{service}/info.json", f"{service}/{TILE}", "/iiif/items/a/manifest"]
    assert all(client.get(url, follow=True)["Cache-Control"].startswith("private") for url in urls)
    Item.objects.update(visibility=Visibility.PRIVATE)
    curator = signed_in(Role.CURATOR)
    for url in urls:
        assert (client.get(url).status_code, client.get(url)["Access-Control-Allow-Origin"]) == (404, "*")
        assert curator.get(url, follow=True)["Cache-Control"] == "private, no-cache"


def test_pyramids_and_tiles_pass_verify_and_go_with_the_bin(service, home, client):
    client.get(f"{service}/{TILE}")
    assert kept(home, "pyramids")
    assert not list(integrity.check_renditions(repair=False))
    recycling.move_to_bin(Item.objects.all(), None)
    recycling.delete_for_good(Item.objects.all())
    assert kept(home, "pyramids") + kept(home, "cache/tiles") == []


def test_a_damaged_pyramid_is_built_anew(service, home, client):
    client.get(f"{service}/0,0,9,9/max/0/default.jpg")
    kept(home, "pyramids")[0].write_bytes(b"")
    assert client.get(f"{service}/{TILE}").status_code == 503
    assert client.get(f"{service}/{TILE}").status_code == 200


def test_a_visitor_is_asked_to_wait_while_another_process_builds(service, home, client, monkeypatch):
    monkeypatch.setattr(images, "PATIENCE_SECONDS", 0)
    name = f"pyramid-{Picture.objects.get().original_id}-0-{LARGE[0]}"
    is_held, may_end = Event(), Event()

    def hold():
        with locks.exclusive(name):
            is_held.set()
            may_end.wait(30)

    with ThreadPoolExecutor() as other:
        other.submit(hold)
        assert is_held.wait(30)
        response = client.get(f"{service}/{TILE}")
        may_end.set()
    assert (response.status_code, response["Retry-After"], kept(home, "pyramids")) == (503, "5", [])


def test_large_images_wait_their_turn_while_tiles_go_on(service, client, monkeypatch):
    monkeypatch.setattr(images, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(images, "HEAVY_FROM_PIXELS", 1_000_000)
    whole = f"{service}/full/max/0/default.jpg"
    assert client.get(whole).status_code == 200
    with pyramids.heavy_turn(0), pyramids.heavy_turn(0):
        assert [client.get(url).status_code for url in (whole, f"{service}/{TILE}")] == [503, 200]


def test_the_worker_builds_for_large_scans_and_passes_over_a_lost_one(scans, home, monkeypatch, caplog):
    monkeypatch.setattr(pyramids, "BUILT_AHEAD_FROM_PIXELS", 1_000_000)
    scans.add("a.jpg", image=blotches(1, LARGE)).add("b.jpg", image=blotches(2, LARGE)).add(
        "small.jpg"
    ).store()
    Picture.objects.get(path="a.jpg").original.path.unlink()
    builder = pyramids.PyramidBuilder()
    assert [builder.build_next() for _ in range(3)] == [True, True, False]
    assert [path.name[:64] for path in kept(home, "pyramids")] == [
        Picture.objects.get(path="b.jpg").original_id
    ]
    assert "a.jpg gets no deep zoom" in caplog.text


def test_other_sites_may_ask_for_either_kind_of_json(service, client):
    url = f"{service}/info.json"
    assert client.options(url)["Access-Control-Allow-Headers"] == "*"
    assert client.post(url).status_code == 405
    assert client.get(url, headers={"Accept": "*/*;a*=x''%ff"}).status_code == 400
    assert client.get(url)["Content-Type"].startswith(
        'application/ld+json;profile="http://iiif.io/api/image/3/'
    )
    assert client.get(url, headers={"Accept": "application/json"})["Content-Type"] == "application/json"
