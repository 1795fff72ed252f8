import re

import pytest
from playwright.sync_api import expect

from gallery.models import Item, Visibility
from tests.search.explore.made import add_works, chart


@pytest.fixture(autouse=True)
def works(scans, no_models):
    add_works(scans, range(12))
    chart()


def settle(page):
    expect(page.locator("#frame")).to_have_attribute("aria-busy", "false")


def test_a_keyword_lights_its_works_and_a_drag_lists_them(page):
    page.goto("/explore")
    page.get_by_role("link", name="Red", exact=True).click()
    expect(page.locator("#announcer")).to_contain_text("4 works")
    settle(page)
    page.get_by_role("button", name="Select an area").click()
    box = page.locator("#canvas").bounding_box()
    page.mouse.move(box["x"] + 3, box["y"] + 3)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 3, box["y"] + box["height"] - 3, steps=3)
    page.mouse.up()
    expect(page.locator("#announcer")).to_have_text("Selected: 4 works")
    page.get_by_role("link", name="Show as results").click()
    expect(page.locator(".card-title")).to_have_text(["red-0", "red-3", "red-6", "red-9"])


def test_the_keyboard_works_every_view_and_the_address_keeps_the_state(page):
    page.goto("/explore?arrange=date")
    settle(page)
    canvas = page.locator("#canvas")
    canvas.press("ArrowRight")
    expect(page.locator(".is-marked")).to_have_text(page.inner_text("#chosen-title").split("-")[0].title())
    canvas.press("Shift+ArrowRight")
    expect(page.locator("#announcer")).to_have_text("Selected: 2 works")
    canvas.press("+")
    expect(page).to_have_url(re.compile("at="))

    for view in ("Web", "Wall", "Cylinder", "Sphere", "Spiral"):
        page.locator(".views").get_by_role("link", name=view).press("Enter")
        expect(page.locator("#announcer")).to_contain_text(f"{view}, arranged by Date")
        expect(page.locator(".views [aria-current]")).to_be_focused()
        settle(page)
        canvas.press("ArrowDown")
        expect(page.locator("#chosen")).to_be_visible()
    canvas.press("ArrowRight")
    chosen = page.inner_text("#chosen-title")
    canvas.press("Enter")
    expect(page).to_have_url(re.compile(f"centre={chosen}$"))
    expect(page.locator(".plain-list a").first).to_have_text(chosen)
    page.go_back()
    expect(page.locator(".chip")).to_have_count(0)


def test_an_open_map_lets_go_of_a_withdrawn_work(page):
    page.clock.install()
    page.goto("/explore")
    settle(page)
    page.locator("#canvas").press("ArrowRight")
    Item.objects.filter(title=page.inner_text("#chosen-title")).update(visibility=Visibility.PRIVATE)
    page.clock.fast_forward(10_000)
    expect(page.locator("#outcome")).to_contain_text("11 works")
    expect(page.locator("#chosen")).to_be_hidden()


def test_the_keywords_and_the_list_work_without_scripts(plain_page):
    plain_page.goto("/explore?view=sphere")
    plain_page.get_by_role("link", name="Blue", exact=True).click()
    expect(plain_page.locator(".plain-list a")).to_have_text(["blue-2", "blue-5", "blue-8", "blue-11"])
