from gallery.models import Item
from gallery.rights import Rights, rights_of
from tests.gallery.curation.doing import ItemPage, act

BY = "http://creativecommons.org/licenses/by/4.0/"


def saved():
    return Item.objects.get()


def test_a_chosen_statement_is_shown_beside_the_records_wording(curator, item, client):
    assert not ItemPage(curator, item).save(statement="CC BY 4.0", rights="© Ann Berg")
    assert rights_of(saved()) == Rights("CC BY 4.0", BY, "© Ann Berg")
    page = client.get(item.get_absolute_url()).text
    assert 'href="https://creativecommons.org/licenses/by/4.0/" rel="license">CC BY 4.0<' in page
    assert "© Ann Berg" in page
    assert not ItemPage(curator, item).save(statement="")
    assert rights_of(saved()) == Rights("", None, "© Ann Berg")


def test_a_rare_statement_survives_an_edit_of_something_else(curator, item):
    item.rights = "cc by-sa 3.0 nl"
    item.save()
    assert not ItemPage(curator, item).save(title="Port")
    assert (saved().rights, saved().edited_fields) == ("cc by-sa 3.0 nl", ["title"])


def test_wording_that_contradicts_the_choice_is_refused(curator, item):
    errors = ItemPage(curator, item).save(statement="CC0 1.0", rights="© Ann Berg, CC BY-NC 4.0", size_cap=20)
    assert "says CC BY-NC 4.0" in errors["rights"][0]
    assert "200" in errors["size_cap"][0]


def test_rights_and_caps_are_set_for_many_items_at_once(curator, item):
    Item.objects.update(rights="In Copyright\n© Ann Berg", credit_line="A gift")
    act(curator, "set_rights", [item], statement="CC BY 4.0")
    act(curator, "cap_size", [item], size_cap=800)
    assert (saved().rights, saved().credit_line, saved().size_cap) == (f"{BY}\n© Ann Berg", "A gift", 800)
    assert saved().revisions.first().changes == {"size_cap": [None, 800]}
    act(curator, "cap_size", [item], size_cap="")
    assert saved().size_cap is None


def test_visitors_filter_by_the_statement_however_records_write_it(scans, no_models, client):
    written = {"a": "cc by 4.0", "b": f"{BY}legalcode", "c": "CC BY-NC 4.0", "d": "© Ann Berg"}
    scans.describe(*({"id": name, "licence": text} for name, text in written.items())).store()
    for name in ("CC BY 4.0", BY):
        assert [hit["id"] for hit in client.get("/api/search", {"rights": name}).json()["results"]] == [
            "a",
            "b",
        ]
    facet = client.get("/api/search?facets=1").json()["facets"]["rights"]
    assert [(entry["value"], entry["count"]) for entry in facet] == [("CC BY 4.0", 2), ("CC BY-NC 4.0", 1)]
    assert "rights=CC+BY-NC+4.0" in client.get("/search").text
