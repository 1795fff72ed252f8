import csv
import io
import re
from html import unescape

import pytest
from django.test import Client

from gallery.selection import changing
from tests.gallery.browse.reading import change, item, link, stock, text_of, titles

THREE = ["Harbour", "Letter", "Calm sea"]


@pytest.fixture(autouse=True)
def museum(scans, no_models):
    stock(scans)


def ids(*names):
    return "-".join(str(item(name).pk) for name in names)


def collect(client, *names, **options):
    return client.post("/selection/collect", {"add": ids(*names)}, **options)


def arrange(client, **fields):
    return client.post("/selection/arrange", fields, follow=True)


def share_link(client):
    return unescape(re.search(r'id="share-url"[^>]*value="([^"]*)"', client.get("/selection").text)[1])


def test_no_cookie_is_set_until_a_work_is_collected_and_none_is_left_once_it_is_removed(client):
    for path in ("/", "/selection", "/selection/collect", f"/selection/shared?works={ids('Harbour')}"):
        client.get(path)
    assert not client.cookies
    collect(client, "Harbour")
    assert list(client.cookies) == ["selection"]
    assert "Your selection 1" in text_of(page := client.get(item("Harbour").get_absolute_url()))
    assert 'name="remove" aria-pressed="true"' in page.text
    assert "Cookie" in page["Vary"]
    client.post("/selection/collect", {"remove": ids("Harbour")})
    assert client.cookies["selection"]["max-age"] == 0


@pytest.mark.parametrize(
    ("referer", "back"),
    [
        ("http://testserver/search?q=sea", "http://testserver/search?q=sea#collect-{}"),
        ("//x.test/", "/selection"),
    ],
)
def test_collecting_returns_to_the_same_spot_of_this_site(client, referer, back):
    assert collect(client, "Harbour", headers={"Referer": referer}).url == back.format(ids("Harbour"))


@pytest.mark.parametrize("path", ["/selection/collect", "/selection/arrange"])
def test_only_this_site_may_change_a_selection(path):
    def post(origin):
        return Client(enforce_csrf_checks=True).post(
            path, {"add": ids("Harbour")}, headers={"Origin": origin}
        )

    assert post("http://testserver").cookies
    assert (post("http://x.test").status_code, post("null").status_code) == (403, 403)


def test_works_are_moved_removed_and_put_back(client):
    collect(client, *THREE)
    collect(client, "Harbour")
    assert titles(arrange(client, move=ids("Harbour", "Calm sea"))) == ["Letter", "Calm sea", "Harbour"]
    assert titles(arrange(client, move=ids("Harbour", "Calm sea"))) == ["Letter", "Harbour", "Calm sea"]
    assert titles(emptied := arrange(client, remove=ids(*THREE))) == []
    assert titles(arrange(client, add=re.search(r'id="undo"[^>]*value="([^"]*)"', emptied.text)[1])) == THREE


def test_a_full_selection_names_its_limit_and_loses_nothing(client, monkeypatch):
    monkeypatch.setattr(changing, "MOST_WORKS", 3)
    collect(client, *THREE)
    for page in (collect(client, "Äppelträd", follow=True), arrange(client, add=ids("Äppelträd"))):
        assert "a selection holds at most 200 works" in text_of(page)
        assert titles(page) == THREE


def test_a_link_is_a_snapshot_that_another_visitor_can_adopt(client):
    collect(client, *THREE)
    address, friend = share_link(client), Client()
    arrange(client, remove=ids("Harbour"))
    collect(friend, "Äppelträd", "Letter")
    assert titles(friend.get(address)) == THREE
    assert titles(arrange(friend, add=ids(*THREE))) == ["Äppelträd", "Letter", "Harbour", "Calm sea"]
    assert "Add all" not in friend.get(address).text


@pytest.mark.parametrize("path", ["", "/shared?works={}", "/compare?pair={}", "/works.csv", "?removed={}"])
def test_a_hidden_work_is_as_if_it_had_never_been_named(client, path):
    def page(works):
        client.cookies["selection"] = works
        return client.get(f"/selection{path.format(works)}").content

    assert page(ids("Secret sea", *THREE)) == page(ids(*THREE)) == page(f"x-{'9' * 30}--{ids(*THREE)}-77777")


def test_the_spreadsheet_cites_each_work_and_runs_no_formula(client):
    collect(client, "Äppelträd", "Harbour")
    change("Harbour", title="=1+1")
    content = client.get("/selection/works.csv").content
    first, second = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert content.startswith(b"\xef\xbb\xbf")
    assert first["Citation"] == f"Carl Hill. Äppelträd, 1872. Chalk & ink. Likeness. {first['Address']}"
    assert second["Title"] == "'=1+1"


def test_comparing_and_more_like_these_take_only_works_with_pictures(client):
    collect(client, *THREE, "Äppelträd")
    assert titles(client.get("/selection/compare")) == ["Harbour", "Calm sea"]
    assert titles(client.get(f"/selection/compare?pair={ids('Äppelträd')}")) == ["Äppelträd", "Harbour"]
    slugs = [item(name).slug for name in ("Harbour", "Calm sea", "Äppelträd")]
    assert link(client.get("/selection"), "More like these") == "/search?like=" + "&like=".join(slugs)


def test_a_sensitive_picture_stays_veiled(client):
    collect(client, *THREE)
    change("Harbour", notice="Distressing")
    assert item("Harbour").first_picture.thumbnail_url not in client.get("/selection").text
    page = client.get("/selection/compare")
    assert "Distressing Show the picture" in text_of(page)
    assert page.text.count("<deep-zoom eager>") == 1
