"""A visitor's selection, from the first bookmark to two works side by side."""

import pytest
from playwright.sync_api import expect

from tests.gallery.browse.reading import item, stock


@pytest.fixture(autouse=True)
def museum(live_server, scans, no_models):
    stock(scans)


@pytest.mark.parametrize("has_script", [True, False])
def test_works_are_collected_and_put_in_order(open_page, has_script):
    page = open_page(java_script_enabled=has_script)
    page.goto("/search?q=sea")
    for title in ("Calm sea", "Storm at sea"):
        page.get_by_label(f"Collect: {title}").click()
        expect(page.get_by_label(f"Collect: {title}")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Your selection 2").click()
    page.get_by_label("Move later: Calm sea").press("Enter")
    expect(page.locator(".card-title")).to_have_text(["Storm at sea", "Calm sea"])
    if has_script:
        expect(page.get_by_label("Move later: Calm sea")).to_be_focused()
        page.locator(".plinth").last.drag_to(page.locator(".plinth").first)
        expect(page.locator(".card-title")).to_have_text(["Calm sea", "Storm at sea"])
    page.get_by_label("Remove: Calm sea").click()
    expect(page.get_by_role("link", name="Your selection 1")).to_be_visible()
    if has_script:
        page.go_back()
        expect(page.get_by_label("Collect: Calm sea")).to_have_attribute("aria-pressed", "false")


def test_two_works_zoom_apart_or_together(page):
    page.goto(f"/selection/compare?pair={item('Harbour').pk}&pair={item('Calm sea').pk}")
    expect(page.locator("deep-zoom.drawn")).to_have_count(2)
    closeness = """() => [...document.querySelectorAll("deep-zoom")].map(({ viewer: { viewport } }) => {
        viewport.maxZoomLevel = 99;
        return Math.round(viewport.getZoom() / viewport.getHomeZoom());
    })"""
    assert page.evaluate(closeness) == [1, 1]
    page.get_by_label("Zoom in").first.click()
    assert page.evaluate(closeness) == [2, 1]
    page.get_by_label("Zoom and move together").check()
    page.get_by_label("Zoom in").last.click()
    assert page.evaluate(closeness) == [4, 2]
