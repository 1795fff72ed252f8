"""Every kind of public page against WCAG 2.2 AA: what axe can see, reflow, motion, and the keyboard."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from gallery.browse import views as browse_views
from gallery.models import Item, Site
from search.covers import grouping, views
from tests.browser.axe import reflows, violations_in_both_themes
from tests.gallery.browse.reading import change
from tests.search.composer.labelled import LEFT, RIGHT, label
from tests.search.explore.made import chart

LAYOUT = urlencode({"layout": json.dumps([{"label": "tower", "box": LEFT}])})
REFUSED = {"/nowhere": 404, "/search?from=soon": 400}
IS_AT_REST = "() => !document.querySelector('.htmx-request, .htmx-settling, [aria-busy=true]')"
MOVING_PARTS = """[...document.querySelectorAll("body *")].filter((part) => {
  const { animationName, transitionDuration, transitionProperty, scrollBehavior } = getComputedStyle(part);
  const glides = transitionDuration !== "0s" && transitionProperty !== "opacity";
  return animationName !== "none" || glides || scrollBehavior === "smooth";
}).map((part) => `moves: ${part.cloneNode().outerHTML}`)"""
# A field may hand its ring to the box around it.
FOCUS_FAULT = """() => {
  const focused = document.activeElement;
  if (focused === document.body) return "end";
  const hasRing = (part) =>
    part && (getComputedStyle(part).outlineStyle !== "none" || hasRing(part.parentElement));
  const isAt = (x, y) => focused.contains(document.elementFromPoint(x, y));
  const isOnTop = [...focused.getClientRects()].some(({ x, y, width, height }) =>
    [0.1, 0.5, 0.9].some((down) => isAt(x + width / 2, y + height * down)));
  const isSeen = isOnTop && focused.checkVisibility({ opacityProperty: true });
  return isSeen && hasRing(focused) ? "" : `focus is not seen on ${focused.cloneNode().outerHTML}`;
}"""


@pytest.fixture(autouse=True)
def museum(live_server, scans, no_models):
    """One of each kind of work: labelled, of two pictures, sensitive, and without a picture."""
    shared = {"creator": "Anna Boberg", "category": "Art > Views", "subjects": "Towns > Towers"}
    records = [
        {"id": "west", "title": "Tower west", "file": "west.png", "date": "1650", "rights": "CC BY 4.0"},
        {"id": "east", "title": "Tower east", "file": "east.png", "date": "1877", "description": "At dusk."},
        {"id": "east", "title": "Tower east", "file": "back.png"},
        {"id": "wreck", "title": "Wreck", "file": "wreck.png", "date": "1905", "medium": "Oil"},
        {"id": "letter", "title": "Letter", "creator": "Carl Hill"},
    ]
    scans.describe(*(shared | record for record in records)).store()
    change("Wreck", notice="Shows a drowning.")
    label("west", "tower", LEFT)
    label("east", "tower", RIGHT)
    Site(name="The Harbour Museum", about="# Visit\nWe open at ten.", contact_email="ask@example.org").save()
    chart()


def check(page):
    page.wait_for_function(IS_AT_REST)
    found = violations_in_both_themes(page) + page.evaluate(MOVING_PARTS)
    assert not found, "\n".join([page.url, *found])
    assert reflows(page), page.url


def walk(page, stops):
    """Checks each stop: an address, or None to stay, and whatever is pressed there first."""
    for address, *selectors in stops:
        if address:
            assert page.goto(address).status == REFUSED.get(address, 200), address
        for selector in selectors:
            page.wait_for_function(IS_AT_REST)
            page.locator(selector).first.press("Enter")
        check(page)


def test_browsing(page, monkeypatch):
    for module in (grouping, views, browse_views):
        monkeypatch.setattr(module, "GROUPED_FROM", 4)
    stops = [
        ["/", "search-box summary"],
        ["/browse/captions", "#menu-sort"],
        ["/browse/categories"],
        ["/browse/subjects/towns"],
        ["/browse/subjects/towns/groups"],
        ["/browse/creators"],
        ["/browse/patterns"],
        ["/browse/patterns/tower"],
        ["/browse/timeline"],
        ["/about"],
        ["/status"],
        ["/api/docs"],
        ["/nowhere"],
    ]
    walk(page, stops)


def test_works(page):
    stops = [
        ["/items/east", ".legend summary", "[data-zoom=in]"],
        [None, "box-editor > button"],
        ["/items/wreck", ".reveal summary"],
        ["/items/letter"],
        ["/items/east/analysis"],
    ]
    walk(page, stops)


def test_searching(page):
    stops = [
        ["/search?q=tower", "#less-1", "#menu-date"],
        ["/search?like=west&by=colour&box=0,0,0.5,0.5", "#menu-by"],
        [f"/search?colour=ochre:20%25&creator=Anna+Boberg&{LAYOUT}", "#menu-colour"],
        ["/search?q=zeppelin"],
        ["/search?from=soon"],
        ["/search/colours"],
        ["/compose"],
        [None, "[aria-label='Add tower']", ".inspector summary >> text=Look"],
    ]
    walk(page, stops)
    page.goto("/about")
    page.get_by_role("combobox").fill("tow")
    expect(page.get_by_role("listbox")).to_be_visible()
    check(page)


def test_selections_and_the_map(page):
    works = "-".join(str(pk) for pk in Item.objects.order_by("pk").values_list("pk", flat=True))
    stops = [
        ["/selection"],
        [f"/selection/shared?works={works}"],
        [None, ".toolbar [name=add]", ".share summary"],
        ["/selection/compare"],
        ["/explore?q=tower", "#select", "#arrange"],
        [None, "#view-spiral"],
    ]
    walk(page, stops)


def test_the_focus_is_seen_at_every_stop_and_never_trapped(open_page):
    # In a small window, what floats is likeliest to cover something.
    page = open_page(viewport={"width": 390, "height": 600})
    for address in ("/items/east", "/search?q=tower&unlike=wreck", f"/compose?{LAYOUT}", "/explore"):
        page.goto(address)
        page.wait_for_function(IS_AT_REST)
        stops = []
        while "end" not in stops:
            assert len(stops) < 100, f"{address} traps the focus"
            page.keyboard.press("Tab")
            stops.append(page.evaluate(FOCUS_FAULT))
        assert len(stops) > 20
        assert list(filter(None, stops)) == ["end"], address


def test_similar_works_are_announced_and_keep_the_focus(page):
    page.goto("/items/west")
    page.locator("#by-colour").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Similar works:")
    expect(page.locator("#by-colour[aria-current]")).to_be_focused()
    page.locator("#menu-by").press("Enter")
    page.get_by_role("link", name="The same work").press("Enter")
    expect(page.locator("#menu-by")).to_have_text("The same work")
    expect(page.locator("#menu-by")).to_be_focused()
