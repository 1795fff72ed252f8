import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from gallery.browse import directories, listings
from gallery.models import Category, Creator, Subject, SubjectLabel
from tests.gallery.browse.reading import change, item, link, text_of, titles

LISTS = ["/", *(f"/browse/{name}" for name in ("captions", "categories", "subjects", "creators", "timeline"))]
TERMS = ["/browse/categories/paintings", "/browse/subjects/nature", "/browse/creators/carl-hill"]


def test_an_empty_portal_says_so_on_every_page(client, home):
    assert [client.get(path).status_code for path in LISTS] == [200] * len(LISTS)
    assert "No pictures yet" in client.get("/").text
    assert client.get("/healthz").text == "ok"


def test_a_private_work_leaves_no_trace(client, admin_client, museum):
    hidden = item("Secret sea").first_picture.thumbnail_url
    for path in LISTS + TERMS:
        page = client.get(path).text
        assert "secret" not in page.lower()
        assert hidden not in page
    assert "5 works" in text_of(client.get("/"))
    for model, name in ((Category, "Secret"), (Subject, "Secrets"), (Creator, "Mary Secret")):
        address = model.objects.get(name=name).get_absolute_url()
        assert client.get(address).text == client.get("/browse/subjects/unknown").text
        assert client.get(address).status_code == 404
        assert titles(admin_client.get(address)) == ["Secret sea"]


def test_captions_are_sorted_and_paged(client, museum, monkeypatch):
    monkeypatch.setattr(listings, "PAGE_SIZE", 3)
    first = client.get("/browse/captions")
    assert titles(first) == ["Äppelträd", "Calm sea", "Harbour"]
    newest = client.get(link(first, "Newest first"))
    assert titles(newest) == ["Storm at sea", "Calm sea", "Äppelträd"]
    assert titles(last := client.get(link(newest, "Next"))) == ["Harbour", "Letter"]
    assert link(last, "Next") is None
    assert titles(client.get("/browse/captions?page=x&sort=y&letter=%00")) == titles(first)


def test_letters_cover_digits_accents_and_other_scripts(client, scans):
    names = ["12 views", "“Örn”", "Oak", "Жатва", "山水", "花鳥"]
    scans.add("a.png").describe(*({"identifier": n, "title": name} for n, name in enumerate(names))).store()
    page = client.get("/browse/captions")
    assert {letter: titles(client.get(link(page, letter))) for letter in ("0–9", "O", "Ж", "山…")} == {
        "0–9": ["12 views"],
        "O": ["Oak", "“Örn”"],
        "Ж": ["Жатва"],
        "山…": ["山水", "花鳥"],
    }
    assert link(page, "Q") is None


def test_a_category_shows_its_parts_and_then_its_works_in_catalogue_order(client, museum):
    assert "Paintings 3 works Prints 1 work" in text_of(client.get("/browse/categories"))
    assert titles(client.get(TERMS[0])) == ["Marine", "Storm at sea", "Calm sea", "Äppelträd"]


def test_a_subject_has_breadcrumbs_and_synonyms(client, museum):
    SubjectLabel.objects.create(subject=Subject.objects.get(name="Sea"), text="Hav", language="sv")
    page = client.get(link(client.get(TERMS[1]), "Sea"))
    assert link(page, "Nature") == TERMS[1]
    assert "Also called Hav" in text_of(page)
    assert titles(client.get(link(page, "Search within"))) == ["Storm at sea", "Calm sea"]


def test_a_long_list_of_creators_is_filed_by_surname_and_paged(client, museum, monkeypatch):
    monkeypatch.setattr(directories, "MOST_TILES", 1)
    monkeypatch.setattr(directories, "NAMES_PER_PAGE", 1)
    first = client.get("/browse/creators")
    assert link(first, "Boberg, Anna 2")
    assert not link(first, "Hill, Carl 3")
    for way in ("Next", "H"):
        assert link(client.get(link(first, way)), "Hill, Carl 3") == TERMS[2]


@pytest.mark.parametrize("fault", [{"notice": "Distressing"}, {"visibility": "private"}])
def test_a_chosen_cover_serves_only_while_it_may_be_shown(client, museum, fault):
    Category.objects.filter(name="Paintings").update(cover=item("Secret sea"))
    change("Secret sea", visibility="public", category=None)
    cover = item("Secret sea").first_picture.thumbnail_url
    assert cover in client.get("/browse/categories").text
    change("Secret sea", **fault)
    page = client.get("/browse/categories").text
    assert cover not in page
    assert page.count("<img") == 2


def test_a_sensitive_picture_is_in_no_list(client, museum):
    picture = item("Harbour").first_picture.thumbnail_url
    assert picture in client.get("/browse/categories").text
    change("Harbour", notice="Distressing")
    assert not [path for path in LISTS if picture in client.get(path).text]
    assert "Sensitive content Harbour" in text_of(client.get("/browse/captions"))


def test_the_timeline_leads_to_the_works_that_it_counts(client, museum):
    page = client.get("/browse/timeline")
    assert "1870–1879 2 works" in text_of(page)
    assert "1 work has no date" in text_of(page)
    assert titles(client.get(link(page, "2 works"))) == ["Äppelträd", "Calm sea"]
    assert client.get("/browse/timeline?from=soon").status_code == 400


def test_a_long_timeline_opens_century_by_century(client, scans):
    dates = ["450 BC", *map(str, range(1705, 1900, 10))]
    scans.add("a.png").describe(*({"identifier": date, "date": date} for date in dates)).store()
    page = client.get("/browse/timeline")
    assert "500 BC–401 BC 1 work Look closer 1700–1799 10 works" in text_of(page)
    assert "450 BC–441 BC 1 work" in text_of(client.get("/browse/timeline" + link(page, "Look closer")))


def test_the_chart_of_six_centuries_has_few_enough_bars_to_fit(client, scans):
    dates = map(str, range(1305, 1900, 10))
    scans.add("a.png").describe(*({"identifier": date, "date": date} for date in dates)).store()
    page = client.get("/browse/timeline").text
    assert "1880–1899: 2 works" in page


def test_the_navigation_offers_only_lists_that_hold_something(client, scans):
    def offered():
        page = client.get("/about")
        return [name for name in ("Categories", "Creators", "Timeline") if link(page, name)]

    record = {"title": "Filed", "file": "a.png", "category": "Art", "creator": "Carl Hill", "date": "1877"}
    scans.add("loose.png").describe(record).store()
    assert offered() == ["Categories", "Creators", "Timeline"]
    change("Filed", visibility="private")
    assert offered() == []


def test_queries_do_not_grow_with_the_collection(client, museum, scans):
    def count(path):
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    paths = [*LISTS, *TERMS, "/search", item("Calm sea").get_absolute_url()]
    before = [count(path) for path in paths]
    more = (
        {
            "file": f"Paintings/{n}/{n}.png",
            "creator": f"Painter {n}",
            "date": 1500 + 9 * n,
            "subjects": f"S{n}",
        }
        for n in range(30)
    )
    scans.describe(*more).store()
    assert [count(path) for path in paths] == before


def test_the_page_for_a_fault_needs_no_request_or_database(settings):
    settings.SITE_NAME = "Town <Museum>"
    assert "Something went wrong · Town &lt;Museum&gt;" in render_to_string("500.html")
