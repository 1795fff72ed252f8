"""A visitor's main journeys."""

import re

import pytest
from playwright.sync_api import expect

from tests.gallery.browse.reading import change, stock
from tests.pictures import blotches, encoded

WITH_EXAMPLE = re.compile(r"/search\?example=\w{32}$")
PICTURE = {"name": "mine.jpg", "mimeType": "image/jpeg", "buffer": encoded(blotches(1))}


@pytest.fixture
def museum(live_server, scans, no_models):
    stock(scans)


def search_and_narrow(page):
    page.goto("/")
    page.get_by_label("Search the collection").fill("sea")
    page.keyboard.press("Enter")
    expect(page.locator(".card-title")).to_have_text(["Storm at sea", "Calm sea"])
    page.locator("#menu-creator").click()
    page.get_by_role("link", name="Carl Hill 1").click()
    expect(page.locator(".card-title")).to_have_text(["Calm sea"])
    expect(page).to_have_url("/search?q=sea&creator=Carl+Hill")


def test_narrowing_is_announced_and_the_back_button_retraces_it(page, museum):
    search_and_narrow(page)
    expect(page.get_by_role("status")).to_have_text("1 work")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    page.get_by_role("link", name="Calm sea", exact=True).click()
    expect(page.locator(".similar")).to_contain_text("is missing")
    page.go_back()
    expect(page.locator(".card-title")).to_have_text(["Calm sea"])
    page.go_back()
    expect(page.locator(".card-title")).to_have_text(["Storm at sea", "Calm sea"])
    assert "sea" not in page.evaluate("JSON.stringify(localStorage) + sessionStorage['htmx-history-cache']")


def test_sorting_and_years_keep_the_focus_and_a_refusal_is_shown(page, museum):
    page.goto("/search")
    page.locator("#menu-sort").click()
    page.get_by_role("link", name="Oldest first").press("Enter")
    expect(page.locator(".card-title").first).to_have_text("Harbour")
    expect(page.locator("#menu-sort")).to_be_focused()
    page.locator("#menu-date").click()
    page.get_by_label("From year").fill("99999")
    page.keyboard.press("Enter")
    expect(page.get_by_text("“from” is not valid")).to_be_visible()


def test_searching_browsing_and_uploading_need_no_javascript(plain_page, museum):
    page = plain_page
    search_and_narrow(page)
    for name in ("Categories", "Paintings", "Marine", "Storm at sea"):
        page.get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("img", name="Storm at sea")).to_be_visible()
    page.get_by_title("Search with a picture").click()
    page.locator("#image").set_input_files(PICTURE)
    page.get_by_role("button", name="Find similar works").click()
    expect(page).to_have_url(WITH_EXAMPLE)


def test_suggestions_work_by_keyboard(page, museum):
    page.goto("/browse/timeline")
    box = page.get_by_role("combobox")
    box.fill("bob")
    expect(box).to_have_attribute("aria-expanded", "true")
    box.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    expect(box).to_have_value("bob")
    box.press("ArrowDown")
    expect(page.get_by_role("option", selected=True)).to_contain_text("Anna Boberg")
    box.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Anna Boberg")


def test_a_picture_can_be_chosen_dropped_or_pasted(page, museum):
    carrying = """bytes => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "mine.jpg", {type: "image/jpeg"}));
        document.body.dispatchEvent(%s);
    }"""
    events = [
        'new DragEvent("drop", {dataTransfer: data, bubbles: true})',
        'new ClipboardEvent("paste", {clipboardData: data, bubbles: true})',
    ]
    for event in events:
        page.goto("/browse/creators")
        page.evaluate(carrying % event, list(PICTURE["buffer"]))
        expect(page).to_have_url(WITH_EXAMPLE)
    page.goto("/")
    page.locator("#image").set_input_files(PICTURE)
    expect(page.locator(".example .mount img")).to_have_js_property("naturalWidth", 96)


def test_a_sensitive_picture_waits_to_be_asked_for(page, museum):
    change("Harbour", notice="Shows a drowning.")
    page.goto("/browse/categories/prints")
    page.get_by_role("link", name="Sensitive content Harbour").click()
    expect(page.get_by_text("Shows a drowning.")).to_be_visible()
    expect(page.locator("#picture")).to_be_hidden()
    page.get_by_text("Show the picture").click()
    expect(page.locator("#picture")).to_be_visible()


def test_rows_keep_each_pictures_shape_and_fit_a_phone(page, scans, no_models):
    sizes = [(90, 160), (137, 100), (100, 100), (290, 100), (71, 100)]
    for number, size in enumerate(sizes):
        scans.add(f"{number}.png", image=blotches(number, size))
    scans.store()
    page.goto("/search")
    for width in (1400, 320):
        page.set_viewport_size({"width": width, "height": 800})
        boxes = [picture.bounding_box() for picture in page.locator(".card img").all()]
        assert [b["width"] / b["height"] for b in boxes] == pytest.approx([w / h for w, h in sizes], abs=0.01)
        assert boxes[0]["height"] == pytest.approx(boxes[1]["height"], abs=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
