import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gallery.audience import Audience
from gallery.cards import cards_for
from gallery.models import Item
from tests.gallery.browse.reading import change, item, link, text_of, titles
from tests.pictures import blotches, encoded


def upload(data=None):
    return SimpleUploadedFile("mine.jpg", data or encoded(blotches(1)))


def test_results_say_why_they_matched_and_what_is_missing(client, museum):
    page = client.get("/search", {"q": "sea"})
    assert titles(page) == ["Storm at sea", "Calm sea"]
    assert "Title: sea" in text_of(page)
    assert "is missing" in text_of(page)
    assert "secret" not in page.text.lower()


def test_a_facet_narrows_and_its_chip_widens_again(client, museum):
    narrowed = client.get(link(client.get("/search?q=sea&offset=1"), "Carl Hill 1"))
    assert titles(narrowed) == ["Calm sea"]
    assert link(narrowed, "Remove Carl Hill") == "/search?q=sea"
    assert titles(client.get(link(narrowed, "Remove sea"))) == ["Calm sea", "Äppelträd", "Letter"]


def test_a_period_narrows_and_the_results_can_be_sorted(client, museum):
    decade = client.get(link(client.get("/search"), "1870–1879 2"))
    assert titles(decade) == ["Calm sea", "Äppelträd"]
    assert titles(client.get(link(decade, "Oldest first"))) == ["Äppelträd", "Calm sea"]
    assert link(decade, "Remove 1870–1879") == "/search"


@pytest.mark.parametrize("offset", [0, 1])
def test_paging_reaches_every_result_once(client, museum, offset):
    seen, address = [], f"/search?limit=2&offset={offset}"
    while address:
        seen += titles(page := client.get(address))
        address = link(page, "Next")
    assert seen == titles(client.get("/search"))[offset:]


def test_a_page_past_the_end_leads_back_to_the_last(client, museum):
    page = client.get("/search?limit=2&offset=100")
    assert titles(client.get(link(page, "Previous"))) == ["Letter"]


def test_weak_results_stand_apart(client, museum):
    text = text_of(client.get("/search", {"q": "calm sea"}))
    assert re.search("1 work .*Calm sea .*Less certain matches .*Storm at sea", text)
    text = text_of(client.get("/search", {"q": "calm harbour"}))
    assert re.search("No good match .*The nearest that the collection has .*Harbour", text)


def test_a_refusal_is_a_page_with_its_status_and_headers(client, museum, settings):
    bad = client.get("/search?from=soon")
    assert (bad.status_code, "“from” is not valid" in text_of(bad)) == (400, True)
    hidden = client.get("/search", {"like": item("Secret sea").slug})
    assert (hidden.status_code, hidden.text) == (404, client.get("/search?like=unknown").text)
    settings.MAX_MODEL_QUERIES = 0
    busy = client.post("/search", {"image": upload()})
    assert (busy.status_code, busy["Retry-After"]) == (503, "2")


def test_an_upload_gets_an_address_without_a_cookie_or_a_token(client, museum):
    client.handler.enforce_csrf_checks = True
    page = client.post("/search?medium=Oil", {"image": upload(), "q": "sea"}, follow=True)
    token = re.fullmatch(r"/search\?medium=Oil&q=sea&example=(\w{32})", page.redirect_chain[0][0])[1]
    assert f"/search/examples/{token}.jpg" in page.text
    assert client.get(f"/search/examples/{token}.jpg")["Cache-Control"] == "private, no-store"
    assert not client.cookies


def test_an_unreadable_or_expired_upload_is_explained(client, museum):
    assert "The picture cannot be used" in text_of(client.post("/search", {"image": upload(b"words")}))
    assert "has expired" in text_of(client.get("/search", {"example": "0" * 32}))
    assert client.get(f"/search/examples/{'0' * 32}.jpg").status_code == 404


def test_a_sensitive_example_is_named_and_not_shown(client, museum):
    address, picture = f"/search?like={item('Harbour').slug}", item("Harbour").first_picture.url(1024)
    assert picture in client.get(address).text
    change("Harbour", notice="Distressing")
    assert picture not in (page := client.get(address)).text
    assert link(page, "Remove Harbour") == "/search"


def test_more_like_this_means_the_picture_that_the_card_shows(scans):
    blotches(1).save(scans.folder / "ledger.tif", save_all=True, append_images=[blotches(2), blotches(3)])
    scans.store()
    ledger = Item.objects.get()
    cards = [cards_for(Audience.VISITOR, [ledger.pk], [picture.pk])[0] for picture in ledger.pictures.all()]
    assert [card.example_name for card in cards] == ["ledger", "ledger~2", "ledger~3"]
