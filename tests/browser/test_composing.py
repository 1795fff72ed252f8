"""Arranging a layout with a mouse, with a keyboard, and by touch."""

import pytest
from playwright.sync_api import expect

from tests.search.composer.labelled import layout_in, streets


@pytest.fixture(autouse=True)
def works(live_server, scans, no_models):
    streets(scans)


def await_layout(page, *boxes, **first):
    """Until the address holds these boxes, and the first object has these values."""

    def holds(url):
        layout = layout_in(url)
        placed = [thing["box"] for thing in layout] == [pytest.approx(box, abs=0.011) for box in boxes]
        return placed and all(layout[0].get(name) == value for name, value in first.items())

    page.wait_for_url(holds, wait_until="commit")


def point(page, x, y):
    board = page.locator(".board").bounding_box()
    return board["x"] + x * board["width"], board["y"] + y * board["height"]


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=2)
    page.mouse.up()


def test_with_a_mouse(open_page):
    page = open_page(viewport={"width": 1280, "height": 900})
    page.goto("/compose")
    best = page.locator("#ranking .card-title").first
    page.get_by_role("button", name="Add tower").click()
    expect(best).to_have_text("Tower west")

    drag(page, (0.2, 0.5), (0.8, 0.5))
    expect(best).to_have_text("Tower east")
    expect(page.locator("#announcer")).to_contain_text("work")
    drag(page, (0.91, 0.81), (1.2, 0.71))
    await_layout(page, [0.7, 0.2, 0.3, 0.5])

    page.get_by_text("Look", exact=True).click()
    example = page.get_by_role("button", name="Tower east, right")
    look = int(example.get_attribute("value"))
    example.click()
    await_layout(page, [0.7, 0.2, 0.3, 0.5], look=look)
    page.get_by_role("link", name="Loosely").click()
    expect(page.get_by_role("link", name="Loosely")).to_have_attribute("aria-current", "true")
    page.mouse.click(*point(page, 0.2, 0.5))
    await_layout(page, [0.05, 0.25, 0.3, 0.5], look=look)
    assert "strictness=loose" in page.url

    page.evaluate("history.back()")
    expect(page.get_by_role("button", name="1, tower: 85 per cent across")).to_be_visible()
    expect(best).to_have_text("Tower east")


def test_with_a_keyboard(page):
    page.goto("/compose")
    page.get_by_role("link", name="Like “Tower west”").press("Enter")
    expect(page.locator(".piece")).to_have_count(2)
    page.get_by_role("button", name="2, tree").press("Delete")
    expect(page.get_by_role("button", name="1, tower")).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("layout-composer [aria-live]")).to_contain_text("24 per cent across")
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    await_layout(page, [0.14, 0.2, 0.2, 0.58], colour=page.get_by_title("pink").first.get_attribute("value"))

    for name in ("TREE", "a boat"):
        page.get_by_label("Name a thing to add").fill(name)
        page.keyboard.press("Enter")
    expect(page.locator(".piece .name")).to_have_text(["tower", "tree", "“a boat”"])
    page.get_by_role("button", name="Start again").press("Enter")
    expect(page).to_have_url("/compose")
    expect(page.get_by_role("link", name="Red at the centre")).to_be_visible()


def test_by_touch_on_a_phone(open_page):
    page = open_page(viewport={"width": 380, "height": 900}, has_touch=True)
    page.goto("/compose")
    for section in page.locator(".sections a").all():
        expect(section).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Add tower").tap()
    page.touchscreen.tap(*point(page, 0.8, 0.5))
    await_layout(page, [0.7, 0.2, 0.2, 0.6])
    page.get_by_label("Width").tap()
    await_layout(page, [0.49, 0.2, 0.51, 0.6])
    expect(page.locator(".glimpse img").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 380
