import io
import re

import numpy as np
import pytest
from PIL import Image

from search.analysis.drawing import DRAWINGS
from search.analysis.panels import PANELS, SIZE
from search.networks.checkpoints import RESNET
from tests.gallery.browse.reading import change, link, text_of, titles
from tests.pictures import blotches, flags, photo
from tests.search.asking import describe


@pytest.fixture
def painted(scans, no_models):
    flags(scans).store()


def panels_on(page):
    return re.findall(r'src="([^"]*\.webp)"', page.text)


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_has_one_size_for_any_picture_and_follows_its_content(name):
    if checkpoint := PANELS[name].checkpoint:
        checkpoint.fetch()
    sliver = Image.open(io.BytesIO(PANELS[name].image(np.zeros((1, 200, 3), np.uint8), SIZE)))
    assert sliver.size == SIZE
    cat, coffee = (DRAWINGS[name](np.array(photo(which).resize((96, 64)))) for which in ("cat", "coffee"))
    assert (cat.tobytes() == coffee.tobytes()) == (name == "gabor-filters")


def test_a_panel_is_cached_privately_and_refused_when_busy_or_hidden(client, painted, settings):
    address = panels_on(client.get("/items/red/analysis"))[0]
    panel = client.get(address)
    assert (panel["Content-Type"], panel["Cache-Control"]) == ("image/webp", "private, max-age=3600")
    settings.MAX_MODEL_QUERIES = 0
    assert client.get(address).status_code == 503
    assert client.get(address, headers={"If-None-Match": panel["ETag"]}).status_code == 304
    change("Red", visibility="private")
    assert client.get(address, headers={"If-None-Match": panel["ETag"]}).status_code == 404


def test_a_missing_network_is_named_and_its_panels_left_out(client, painted):
    page = client.get("/items/red/analysis")
    assert f"The model {RESNET.name} is missing" in text_of(page)
    assert len(panels_on(page)) == len(PANELS) - 4
    for name in ("stage-1", "unknown"):
        assert client.get(panels_on(page)[0].replace("channels", name)).status_code == 404


def test_a_notice_comes_before_any_picture(client, painted):
    change("Red", notice="Distressing")
    before, _, within = client.get("/items/red/analysis").text.partition('<details class="reveal">')
    assert ("Distressing" in before, "<img" in before, "<img" in within) == (True, False, True)


def test_each_picture_of_an_item_has_its_own_analysis(client, scans, no_models):
    blotches(1).save(scans.folder / "ledger.tif", save_all=True, append_images=[blotches(2)])
    scans.store()
    first = client.get("/items/ledger/analysis")
    second = client.get(link(first, "Next"))
    assert client.get(panels_on(first)[0]).content != client.get(panels_on(second)[0]).content


def test_a_palette_and_each_of_its_colours_start_a_search(client, painted):
    describe()
    page = client.get("/items/mostly-blue/analysis")
    assert titles(client.get(link(page, "Red 25%")))[0] == "Red"
    assert titles(client.get(link(page, "Find works with this palette")))[0] == "Mostly blue"


def test_a_hidden_works_analysis_and_palette_do_not_exist(client, painted):
    item_page = client.get("/items/red")
    addresses = re.findall(r'"(/[^"]*/(?:palette|analysis))"', item_page.text)
    assert [client.get(address).status_code for address in addresses] == [200, 200]
    change("Red", visibility="private")
    assert [client.get(address).status_code for address in addresses] == [404, 404]
