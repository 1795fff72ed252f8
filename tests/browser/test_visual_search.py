"""Searching with a part of a picture, with colours, and with marks."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.pictures import flags
from tests.search.asking import describe


@pytest.fixture
def painted(live_server, scans, no_models):
    flags(scans).store()
    describe()


def open_box_editor(page, button):
    """Returns a function from fractions of the picture to a point on the screen."""
    page.get_by_role("button", name=button).click()
    sheet = page.locator(".sheet").bounding_box()
    return lambda x, y: (sheet["x"] + x * sheet["width"], sheet["y"] + y * sheet["height"])


def searched_box(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Search with this part").click()
    box = [float(side) for side in parse_qs(urlsplit(page.url).query)["box"][0].split(",")]
    return pytest.approx(box, abs=0.01)


def test_a_box_is_dragged_tapped_or_moved_by_keys_and_then_cleared(open_page, painted):
    page = open_page(has_touch=True)
    page.goto("/items/mostly-blue")
    page.locator(".similar").get_by_role("link", name="Colour").click()
    expect(page.locator("#by-colour[aria-current]")).to_be_focused()
    expect(page.locator(".palette a")).to_have_text(["Blue 75%", "Red 25%"])

    at = open_box_editor(page, "Search with a part")
    page.mouse.move(*at(0.9, 0.9))
    page.mouse.down()
    page.mouse.move(*at(0.5, -0.2))
    page.mouse.up()
    assert searched_box(page) == [0.5, 0, 0.4, 0.9]
    page.locator("#by-colour").click()
    expect(page.locator(".card-title").first).to_have_text("Blue")

    at = open_box_editor(page, "Change the part")
    page.touchscreen.tap(*at(0.05, 0.1))
    page.touchscreen.tap(*at(0.2, 0.6))
    page.get_by_role("button", name="Opposite corner").press("ArrowDown")
    expect(page.locator("dialog [aria-live]")).to_contain_text("from 10 to 62 down")
    assert searched_box(page) == [0.05, 0.1, 0.15, 0.52]
    expect(page.locator(".card-title").first).to_have_text("Red")

    open_box_editor(page, "Change the part")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("link", name="Use the whole picture").click()
    expect(page).to_have_url("/search?like=mostly-blue&by=colour")
    expect(page.locator(".example .outline")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_colours_are_chosen_named_and_given_shares(open_page, painted, scripts):
    page = open_page(java_script_enabled=scripts)
    best = page.locator(".card-title").first
    page.goto("/")
    page.get_by_role("link", name="Search by colour").click()
    page.get_by_role("link", name="Red", exact=True).click()
    expect(best).to_have_text("Red")
    page.locator("#menu-colour").click()
    page.get_by_label("Name or code").fill("Blue")
    page.keyboard.press("Enter")
    for share, title in (("20%", "Mostly red"), ("80%", "Mostly blue")):
        page.get_by_label("Share of Blue").select_option(label=share)
        if not scripts:
            page.get_by_role("button", name="Apply the shares").click()
        expect(page).to_have_url(f"/search?colour=red&colour=Blue%3A{share}25")
        expect(best).to_have_text(title)


def test_marks_keep_the_visitors_place_and_can_be_undone(open_page, painted):
    page = open_page(viewport={"width": 360, "height": 480})
    page.goto(words := "/search?q=flag&by=colour")
    page.locator("#more-1").focus()
    place = page.locator("#ranking").bounding_box()["y"]
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{words}&like=red")
    expect(page.get_by_role("status")).to_contain_text("1 mark")
    expect(page.locator(".card-title").first).to_have_text("Mostly red")
    expect(page.locator("#more-1")).to_be_focused()
    assert page.locator("#ranking").bounding_box()["y"] == pytest.approx(place, abs=1)
    page.get_by_role("link", name="Undo the good mark: Red").click()
    expect(page).to_have_url("/search?q=flag")
    expect(page.locator("#ranking :focus")).to_be_in_viewport()


def test_marks_need_no_javascript(plain_page, painted):
    plain_page.goto("/search?q=flag")
    plain_page.get_by_role("link", name="Mark as a poor result: Green").press("Enter")
    expect(plain_page.locator(".card-title")).to_have_count(4)
    plain_page.get_by_role("link", name="Undo the poor mark: Green").click()
    expect(plain_page.locator(".card-title")).to_have_count(5)
