import json
from urllib.parse import parse_qs, urlsplit
from xml.etree.ElementTree import fromstring

import pytest
from lxml import html
from protego import Protego

from gallery.iiif.addresses import image_service_path
from gallery.models import Item, Site, Visibility
from gallery.openweb import crawlers
from gallery.openweb.facts import years_of

ORIGIN = "http://pictures.test"
URL = f"{ORIGIN}/items/nm-1"
DANCE = {
    "id": "NM 1",
    "title": "Dance?",
    "artist": "Ada Lund",
    "date": "1897",
    "medium": "Oil",
    "file": "a.jpg",
}
DANCE |= {"rights": "CC0", "credit line": "Gift of a friend", "category": "Paintings"}


@pytest.fixture
def page(scans, client, settings):
    settings.PUBLIC_URL = ORIGIN
    scans.describe(DANCE).store()
    return lambda path="/items/nm-1": html.fromstring(client.get(path).text)


def linked_data(page):
    return json.loads(page.xpath("string(//script[@type='application/ld+json'])"))


def open_graph(page):
    return {meta.get("property"): meta.get("content") for meta in page.xpath("//meta[@property]")}


def links(page):
    return [urlsplit(address) for address in page.xpath("//*[@class='citation']//a/@href")]


def test_an_item_is_described_for_crawlers_previews_and_citing(page):
    shown, picture = page(), Item.objects.get().first_picture
    data = linked_data(shown)
    assert (data["@id"], data["name"], data["dateCreated"]) == (URL, "Dance?", "1897")
    assert data["creator"][0]["url"] == f"{ORIGIN}/browse/creators/ada-lund"
    assert data["image"]["license"] == "http://creativecommons.org/publicdomain/zero/1.0/"
    assert data["image"]["creditText"] == "Gift of a friend"
    assert open_graph(shown)["og:image"] == ORIGIN + picture.url(1024)
    assert open_graph(shown)["og:description"] == "Ada Lund, 1897, Oil"
    citation = f"Ada Lund. Dance?, 1897. Oil. Likeness, NM 1. Gift of a friend. {URL}"
    assert shown.get_element_by_id("citation").text == citation


def test_a_canonical_link_keeps_only_what_chooses_the_content(page):
    for path, canonical in {
        "/?utm_source=x": "/",
        "/items/nm-1?picture=1&ref=x": "/items/nm-1",
        "/browse/categories/paintings?sort=title": "/browse/categories/paintings",
        "/browse/captions?page=2&letter=D": "/browse/captions?letter=D&page=2",
    }.items():
        assert page(path).xpath("//link[@rel='canonical']/@href") == [ORIGIN + canonical]


def test_no_text_breaks_out_of_the_linked_data(page):
    Item.objects.update(title=(title := '</script><!--<script>"&amp;\u2028'))
    assert linked_data(page())["name"] == open_graph(page())["og:title"] == title


def test_an_item_with_a_notice_offers_no_picture(page, client):
    Item.objects.update(notice="Shows a death", description="In detail")
    assert "image" not in linked_data(page())
    assert "og:image" not in open_graph(page())
    assert open_graph(page())["og:description"] == "Shows a death"
    sitemap = client.get(fromstring(client.get("/sitemap.xml").content)[1][0].text.removeprefix(ORIGIN)).text
    assert URL in sitemap
    assert "/pictures/" not in sitemap


@pytest.mark.parametrize(
    ("earliest", "latest", "text"),
    [(None, None, ""), (950, 950, "0950"), (None, 1900, "../1900"), (-450, -1, "-0449/0000")],
)
def test_years_are_written_as_iso_8601(earliest, latest, text):
    assert years_of(Item(earliest=earliest, latest=latest)) == text


def test_enquiries_go_where_the_site_says(page):
    assert links(page()) == []
    Item.objects.update(title="Salt & pepper\r\nBcc: x")
    Site(contact_email="desk@museum.test").save()
    reproduction, takedown = links(page())
    assert (takedown.scheme, takedown.path) == ("mailto", "desk@museum.test")
    assert parse_qs(takedown.query)["subject"] == ["Takedown request: Salt & pepper Bcc: x (NM 1)"]
    assert URL in parse_qs(reproduction.query)["body"][0]
    Site.objects.update(enquiry_url="https://museum.test/ask?lang=en#form")
    reproduction, takedown = links(page())
    assert (takedown.scheme, reproduction.fragment) == ("mailto", "form")
    assert parse_qs(reproduction.query) == {
        "lang": ["en"],
        "topic": ["reproduction"],
        "item": ["NM 1"],
        "url": [URL],
    }


def test_sitemaps_list_every_public_page_once_and_crawlers_may_fetch_them(scans, admin_client, monkeypatch):
    monkeypatch.setattr(crawlers, "PAGE_SIZE", 2)
    scans.describe(DANCE, *({"id": name, "artist": f"Maker {name}"} for name in "bcdef")).store()
    robots = Protego.parse(admin_client.get("/robots.txt").text)

    def listed(address):
        return [each.text for each in fromstring(admin_client.get(address).content).iterfind(".//{*}loc")]

    listed(*robots.sitemaps)
    Item.objects.filter(slug__in=["c", "d"]).update(visibility=Visibility.PRIVATE)
    found = [address for sitemap in listed(*robots.sitemaps) for address in listed(sitemap)]
    names = [address.rpartition("/")[2] for address in found[len(crawlers.ENTRANCES) :]]
    assert names == ["nm-1", "1024.jpg", *"bef", "paintings", "ada-lund", "maker-b", "maker-e", "maker-f"]
    assert all(robots.can_fetch(url, "any") and admin_client.get(url).status_code == 200 for url in found)
    assert admin_client.get("/sitemap-items-99999999999999999999.xml").status_code == 404


def test_crawlers_are_kept_out_of_endless_pages(page, client):
    robots, service = (
        Protego.parse(client.get("/robots.txt").text),
        image_service_path(Item.objects.get().first_picture),
    )
    endless = [
        "/search?q=a",
        "/explore",
        "/compose?x",
        "/selection/shared?x",
        "/api/search",
        "/items/nm-1/analysis",
    ]
    endless += ["/browse/captions?page=2&sort=title", "/browse/timeline?from=1"]
    endless += [f"{service}/0,0,9,9/max/0/default.jpg", f"{service}/full/9,/0/default.jpg"]
    wanted = [
        "/browse/captions?page=2",
        "/iiif/items/nm-1/manifest",
        f"{service}/full/max/0/default.jpg",
        "/oai",
    ]
    assert [path for path in endless + wanted if robots.can_fetch(path, "any")] == wanted
