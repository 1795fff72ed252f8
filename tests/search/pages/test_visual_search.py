import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.gallery.browse.reading import change, link, text_of, titles
from tests.pictures import encoded, flags, photo
from tests.search.asking import describe


@pytest.fixture
def painted(scans, no_models):
    flags(scans).store()
    describe()


def test_the_way_to_compare_changes_and_the_rest_of_the_search_stays(client, painted):
    page = client.get("/search?like=red&box=0,0,0.5,1")
    assert link(page, "Texture") == "/search?like=red&box=0%2C0%2C0.5%2C1&by=texture"
    by_colour = client.get(link(page, "Colour"))
    assert re.findall(r'aria-current="true">(\w+)', by_colour.text)[0] == "Colour"
    assert titles(by_colour)[0] == "Mostly red"
    assert "M0.0000,0.0000 0.5000,0.0000 0.5000,1.0000 0.0000,1.0000 z" in by_colour.text
    assert link(by_colour, "Use the whole picture") == "/search?like=red&by=colour"
    assert link(by_colour, "Remove Red") == "/search"


def test_a_box_goes_with_its_own_picture(client, painted):
    page = client.get("/search?like=red&like=blue&unlike=green&box=0,0,1,1&by=colour")
    assert link(page, "Remove Red") == "/search?like=blue&unlike=green&by=colour"
    assert "2 marks" in text_of(page)


def test_a_mark_on_a_later_page_leads_to_the_start_and_a_listing_takes_none(client, painted):
    label = "Mark as a poor result: Mostly red"
    assert link(client.get("/search?q=red"), label) == "/search?q=red&unlike=mostly-red#result-2"
    assert link(client.get("/search?q=red&offset=1"), label) == "/search?q=red&unlike=mostly-red"
    assert link(client.get("/search"), label) is None


def test_a_sensitive_mark_is_named_and_not_shown(client, painted):
    change("Blue", notice="Distressing")
    marks = client.get("/search?q=red&unlike=blue").text.partition('class="marks"')[2]
    assert "Undo the poor mark: Blue" in marks
    assert "<img" not in marks


def test_colours_keep_their_shares_as_typed_and_stop_at_five(client, painted):
    page = client.get("/search?q=flag&colour=%23cc8f33:0.37&colour=Navy")
    assert re.findall(r'value="([^"]*)" selected', page.text) == ["#cc8f33:37%"]
    assert re.findall(r'<rect x="([\d.]+)%" width="([\d.]+)%"', page.text) == [
        ("0.00", "37.00"),
        ("37.00", "63.00"),
    ]
    assert link(page, "Remove ochre") == "/search?q=flag&colour=Navy"
    assert 'class="swatches"' in page.text
    full = client.get("/search", {"colour": ["red", "blue", "green", "black", "white"]})
    assert 'class="swatches"' not in full.text
    assert "five colours at most" in full.text


def test_a_verified_match_is_the_answer_with_its_place_outlined(client, scans, no_models):
    whole = photo("astronaut", 512)
    scans.add("a.png", image=whole).describe({"file": "a.png", "title": "Astronaut"}).store()
    describe()

    def searched(image):
        return client.post("/search", {"image": SimpleUploadedFile("a.jpg", encoded(image))}, follow=True)

    page = searched(whole.crop((128, 0, 384, 256)))
    assert "This is Astronaut" in text_of(page)
    corners = [float(n) for n in re.findall(r"-?[\d.]+", re.search(r"zM(.*?)z", page.text)[1])]
    assert corners == pytest.approx([0.25, 0, 0.75, 0, 0.75, 0.5, 0.25, 0.5], abs=0.02)
    assert "This is" not in text_of(searched(photo("cat")))
    change("Astronaut", notice="Distressing")
    assert "/pictures/" not in client.get(page.redirect_chain[0][0]).text
