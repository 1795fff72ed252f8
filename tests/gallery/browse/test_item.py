from gallery.models import ExtraField, Item
from tests.gallery.browse.reading import change, item, link, text_of, titles
from tests.pictures import blotches


def page_of(client, title):
    return client.get(item(title).get_absolute_url())


def test_the_record_leads_to_the_works_that_share_each_value(client, museum):
    page = page_of(client, "Äppelträd")
    for value in ("Chalk & ink", "1872", "Trees"):
        assert titles(client.get(link(page, value))) == ["Äppelträd"]
    assert titles(client.get(link(page, "Carl Hill"))) == ["Äppelträd", "Calm sea", "Letter"]


def test_only_a_curator_sees_a_private_work_its_badge_and_the_way_to_edit(client, admin_client, museum):
    assert page_of(client, "Secret sea").status_code == 404
    assert "Edit Label Private" in text_of(page_of(admin_client, "Secret sea"))
    assert "Edit" not in text_of(page_of(client, "Harbour"))


def test_other_fields_wait_to_be_published(client, museum):
    change("Harbour", extra={"items": ["Gift of Mrs Holm"]})
    assert "Mrs Holm" not in page_of(client, "Harbour").text
    ExtraField.objects.create(name="items", published=True)
    assert "items Gift of Mrs Holm" in text_of(page_of(client, "Harbour"))


def test_the_original_is_offered_only_where_allowed(client, museum):
    assert "/original" not in page_of(client, "Harbour").text
    change("Harbour", downloadable=True)
    assert "/original" in page_of(client, "Harbour").text


def test_a_notice_comes_before_the_folded_picture(client, museum):
    change("Harbour", notice="Shows a drowning.")
    page = page_of(client, "Harbour").text
    assert page.index("Shows a drowning.") < page.index('<details class="reveal">') < page.index("<img")


def test_a_record_without_a_picture_offers_no_example_search(client, museum):
    page = page_of(client, "Letter")
    assert "Record without a picture" in page.text
    assert link(page, "More like this") is None


def test_each_page_of_a_file_has_an_address_and_serves_as_an_example(client, scans):
    blotches(1).save(scans.folder / "ledger.tif", save_all=True, append_images=[blotches(2)])
    scans.store()
    ledger = Item.objects.get()
    second = client.get(link(client.get(ledger.get_absolute_url()), "Next"))
    assert f'id="picture" src="{ledger.pictures.last().thumbnail_url}"' in second.text
    assert link(second, "More like this") == "/search?like=ledger~2"


def test_srcset_states_true_widths_and_never_enlarges(client, scans):
    scans.add("tall.png", image=blotches(1, (400, 800))).store()
    picture = Item.objects.get().first_picture
    assert f'srcset="{picture.url(1024)} 400w, {picture.url(512)} 256w"' in client.get("/items/tall").text


def test_the_front_page_states_the_widths_of_a_capped_picture(client, scans):
    scans.add("wide.png", image=blotches(1, (1200, 600))).store()
    Item.objects.update(size_cap=800)
    picture = Item.objects.get().first_picture
    assert f'srcset="{picture.url(1024)} 800w, {picture.url(512)} 512w"' in client.get("/").text


def test_catalogue_text_stays_text(client, museum):
    address, markup = item("Harbour").get_absolute_url(), '"><em>bold</em>'
    change("Harbour", title=markup, description=markup, medium=markup, notice=markup, date_text=markup)
    for path in (address, "/search", "/browse/captions"):
        page = client.get(path)
        assert "<em>" not in page.text
        assert markup in text_of(page)


def test_a_role_shows_on_its_own_work_and_years_on_every_one(client, scans):
    scans.describe(
        {"id": "copy", "title": "A", "artist": "Ada Lund (1820–1890) (Kopia efter); Ada Lund (Gravör)"},
        {"id": "own", "title": "B", "artist": "Ada Lund"},
    ).store()
    assert "Ada Lund (Kopia efter; Gravör) 1820–1890" in text_of(client.get("/items/copy"))
    assert "Creator Ada Lund 1820–1890" in text_of(client.get("/items/own"))
