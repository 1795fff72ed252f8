import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from gallery.models import Item
from search.patterns.models import Pattern, Region
from search.vision.objects.shapes import Shape
from tests import borrowed
from tests.pictures import blotches

TILE = re.compile(r"/iiif/image/.+/\d+,\d+,\d+,\d+/.+/default\.jpg")


def is_a_tile(response):
    return bool(TILE.search(response.url)) and response.ok


@pytest.fixture
def item(scans, no_models):
    record = {"id": "a", "file": "a.jpg", "title": "Harbour", "rights": "CC BY 4.0"}
    scans.add("a.jpg", image=blotches(1, (2400, 1600))).describe(record).store()
    Item.objects.update(credit_line="<b>Gift</b> of Ann Berg")
    item = Item.objects.get()
    Region.at(
        Shape.of_box(0.4, 0.4, 0.2, 0.2), picture=item.first_picture, pattern=Pattern.named("sail")
    ).save()
    return item


@pytest.fixture
def other_site(tmp_path):
    """Another origin, which has Mirador."""
    (folder := tmp_path / "site").mkdir()
    (folder / "mirador.js").write_bytes(borrowed.mirador())
    (folder / "index.html").write_text(
        '<meta charset="utf-8"><div id="viewer"></div><script src="mirador.js"></script>'
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_visitor_zooms_in_and_the_outlines_follow(item, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/items/a")
    outline = page.locator(".regions polygon")
    width = partial(outline.evaluate, "shape => shape.getBoundingClientRect().width")
    plain = width()
    assert not [url for url in asked if "openseadragon" in url or "/iiif/" in url]

    with page.expect_response(is_a_tile):
        page.get_by_role("button", name="Zoom in").press("Enter")
    expect(page.locator("#picture")).to_have_css("opacity", "0")
    assert width() == pytest.approx(2 * plain, rel=0.05)

    page.get_by_role("application").press("Escape")
    expect(page.get_by_role("button", name="Zoom in")).to_be_focused()
    expect(page.locator("#picture")).to_have_css("opacity", "1")
    assert width() == plain


def test_the_plain_picture_stays_if_the_viewer_cannot_open(item, page):
    page.route("**/info.json", lambda route: route.abort())
    page.goto("/items/a")
    page.locator("#picture").click(position={"x": 20, "y": 20})
    expect(page.get_by_role("alert")).to_contain_text("could not be enlarged")
    expect(page.locator("#picture")).to_have_css("opacity", "1")


def test_mirador_opens_a_manifest_from_another_site(item, page, live_server, other_site):
    page.route(
        lambda url: urlsplit(url).hostname not in ("localhost", "127.0.0.1"), lambda route: route.abort()
    )
    page.goto(other_site)
    window = {"manifestId": f"{live_server.url}/iiif/items/a/manifest", "sideBarOpen": True}
    with page.expect_response(is_a_tile):
        page.evaluate("window => { Mirador.viewer({ id: 'viewer', windows: [window] }) }", window)
    expect(page.get_by_role("heading", name="Harbour").first).to_be_visible()
    expect(page.get_by_text("<b>Gift</b> of Ann Berg")).to_be_visible()
    page.get_by_role("tab", name="Rights").click()
    expect(page.get_by_role("link", name="creativecommons.org/licenses/by/4.0/")).to_be_visible()
    page.get_by_role("tab", name="Annotations").click()
    expect(page.get_by_text("sail")).to_be_visible()
