import pytest
from playwright.sync_api import expect

from gallery.accounts.roles import Role
from gallery.models import Picture
from gallery.sample.houses import draw_house
from search.patterns.models import Pattern, Region, Rejection, Source
from search.worker import Worker
from tests.gallery.accounts.staff import signed_in
from tests.search.studio.doing import OTHER_BOX, guessed, label, stored


def sign_in(page, live_server, role):
    session = signed_in(role).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])


def on_screen(page, x, y):
    picture = page.locator("#sheet img").bounding_box()
    return picture["x"] + x * picture["width"], picture["y"] + y * picture["height"]


def drag(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end))
    page.mouse.up()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")
    return stored()


def work():
    worker = Worker()
    while worker.take_turn():
        pass


def test_a_curator_teaches_a_class_from_nothing_and_a_visitor_finds_it(page, open_page, live_server, scans):
    """The roofs get a name that no network knows, so only the teaching can find them."""
    houses = [draw_house(number) for number in range(6)]
    for number, house in enumerate(houses):
        scans.add(f"{number}.png", image=house.image)
    scans.add("8-blots.png", "9-blots.png").store()
    sign_in(page, live_server, Role.CURATOR)
    work()

    page.goto("/admin/")
    page.get_by_role("link", name="Teach a pattern").click()
    page.get_by_role("link", name="0", exact=True).click()
    for number, house in enumerate(houses[:3]):
        expect(page.get_by_text(f"{number + 1} of 8")).to_be_visible()
        page.wait_for_load_state()
        press(page, "g")
        for x, y in dict(house.parts)["roof"]:
            page.mouse.click(*on_screen(page, x / house.image.width, y / house.image.height))
        press(page, "Enter")
        page.keyboard.type("1" if number else "Zadel\n")
        press(page, "f n" if number < 2 else "f r")

    expect(page.get_by_text("Learning from the latest labels")).to_be_visible()
    work()
    first = page.locator(".suggestions li").first
    expect(first).to_contain_text("Machine")
    expect(page.get_by_text("has learned from every label")).to_be_visible()
    press(page, "a s")
    expect(page.get_by_text("Saved: 1 accepted")).to_be_visible()
    work()

    page.get_by_role("link", name="Training").click()
    expect(page.get_by_role("table", name="Classifiers")).to_contain_text("Chosen")
    expect(page.get_by_role("region", name="What is taken for what")).to_contain_text("Zadel")

    page.goto(f"/admin/search/pattern/{Pattern.objects.get().pk}/change/")
    weight = page.get_by_label("area: Weight", exact=True)
    assert 0 <= float(weight.get_attribute("placeholder")) <= 1
    weight.fill("0.25")
    page.get_by_role("button", name="Reset area: Weight").click()
    expect(weight).to_be_empty()

    visitor = open_page()
    assert Region.objects.filter(source=Source.MODEL, is_firm=True).exists()
    for query in ("label=zadel", "q=zadel"):
        results = visitor.request.get(f"/api/search?{query}").json()["results"]
        assert {hit["file"] for hit in results if not hit["weak"]} == {f"{number}.png" for number in range(6)}
    visitor.goto("/search?label=zadel")
    expect(visitor.get_by_role("heading", name="6 works")).to_be_visible()


@pytest.fixture
def picture(scans, no_models):
    scans.add("house.png", image=draw_house(0).image).store()
    return Picture.objects.get()


def test_the_studio_by_keyboard_and_mouse_beside_a_colleague(page, live_server, picture):
    guessed(picture, Pattern.named("window"), OTHER_BOX, 0.8)
    sign_in(page, live_server, Role.LABELLER)
    page.goto(f"/admin/search/pattern/label/{picture.pk}/")
    expect(page.locator("#guessed")).to_contain_text("machine 80%")
    press(page, "j a")
    assert saved(page) == [("window", OTHER_BOX)]

    press(page, "b Space ArrowLeft ArrowLeft ArrowUp Space d o o r Enter")
    (name, (x, y, width, height)), _ = saved(page)
    assert (name, x + width, y + height) == pytest.approx(("door", 0.5, 0.5), abs=0.01)
    press(page, "k ArrowRight Shift+ArrowDown Enter i n d Enter")
    (name, box), _ = saved(page)
    assert (name, box[0] > x, box[3] > height) == ("window", True, True)
    press(page, "z z")
    assert saved(page)[0] == ("door", (x, y, width, height))
    press(page, "z z y")
    assert saved(page) == [("window", OTHER_BOX)]

    label(signed_in(Role.CURATOR), picture, "sky", (0, 0, 0.3, 0.1))
    expect(page.locator("#given")).to_contain_text("sky")
    press(page, "v")
    page.mouse.click(*on_screen(page, 0.62, 0.88))
    drag(page, (0.8, 0.9), (0.9, 0.95))
    assert saved(page)[1] == ("window", pytest.approx((0.6, 0.6, 0.3, 0.35), abs=0.01))

    expect(page.locator("#cutting")).to_be_empty()
    press(page, "Escape . Enter 1")
    saved(page)
    assert Region.objects.latest("pk").outline

    page.route("**/labels/", lambda route: route.abort())
    page.mouse.move(*on_screen(page, 0.5, 0.5))
    press(page, "+ +")
    drag(page, (0.45, 0.45), (0.5, 0.55))
    press(page, "2 w 2")
    expect(page.get_by_role("alert")).to_contain_text("Not saved. The server does not answer.")
    page.unroute("**/labels/")
    page.get_by_role("button", name="Try again").click()
    doors = [box for name, box in saved(page) if name == "door"]
    assert doors == [(0, 0, 1, 1), pytest.approx((0.45, 0.45, 0.05, 0.1), abs=0.01)]


def test_the_review_grid_judges_many_at_once_and_keeps_marks_that_it_cannot_save(page, live_server, picture):
    window = Pattern.named("window")
    for column in range(6):
        guessed(picture, window, (column / 6, 0.4, 0.1, 0.1))
    sign_in(page, live_server, Role.LABELLER)
    page.goto(f"/admin/search/pattern/{window.pk}/review/")
    crops = page.locator(".suggestions .crop")
    crops.nth(0).click()
    crops.nth(2).click(modifiers=["Shift"])
    page.get_by_label("Right").nth(1).check()

    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    press(page, "Shift+A")
    expect(page.get_by_role("alert")).to_contain_text("Not saved. Sign in again")
    page.context.add_cookies(cookies)
    press(page, "Shift+A")
    expect(page.get_by_text("4 accepted, 2 rejected")).to_be_visible()
    assert sorted(round(6 * rejection.x) for rejection in Rejection.objects.all()) == [0, 2]
    press(page, "z")
    expect(crops).to_have_count(6)
    assert stored() == []
