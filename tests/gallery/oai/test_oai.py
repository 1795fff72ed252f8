from datetime import UTC, date, datetime
from xml.etree.ElementTree import fromstring

import pytest
from django.utils import timezone
from oaipmh_scythe import HTTPConfig, Scythe

from gallery import recycling
from gallery.models import Category, Creator, Item, Site, Visibility
from gallery.oai import ledger, verbs

DANCE = {
    "id": "NM 1",
    "title": "Dance",
    "artist": "Ada Lund",
    "date": "1890s",
    "subjects": "Dancing; Night",
    "category": "Paintings > Swedish",
    "rights": "CC BY 4.0",
    "credit line": "Gift of a friend",
    "donor": "Xanthippe",
    "file": "dance.jpg",
}
LIST = "verb=ListIdentifiers&metadataPrefix=oai_dc"
ID = "oai:likeness.localhost:"


@pytest.fixture
def clock(monkeypatch):
    """Stands still until it is set."""

    def set_to(day):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2030, 1, day, 12, tzinfo=UTC))

    set_to(1)
    return set_to


@pytest.fixture
def ask(scans, client, clock):
    others = [{"id": name, "title": name, "category": "Paintings-old"} for name in "bcde"]
    scans.describe(DANCE, *others, {"id": "secret", "category": "Vault", "public": "private"}).store()
    return lambda query: fromstring(client.get(f"/oai?{query}").content)


def headers(answer):
    """By slug, the day of the datestamp, or its negative for a deleted record."""
    return {
        header.findtext("{*}identifier").removeprefix(ID): (-1 if header.get("status") else 1)
        * datetime.fromisoformat(header.findtext("{*}datestamp")).day
        for header in answer.iterfind(".//{*}header")
    }


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_independent_client_harvests_everything(ask, live_server, monkeypatch, method):
    monkeypatch.setattr(verbs, "PAGE_SIZE", 2)
    with Scythe(f"{live_server.url}/oai", http_config=HTTPConfig(http_method=method)) as client:
        assert client.identify().deletedRecord == "persistent"
        assert [each.metadataPrefix for each in client.list_metadata_formats(f"{ID}b")] == ["oai_dc"]
        assert {each.setSpec for each in client.list_sets()} == {
            "paintings",
            "paintings:swedish",
            "paintings-old",
        }
        assert [each.header.identifier for each in client.list_records()] == [
            ID + s for s in ["nm-1", *"bcde"]
        ]
        assert [each.identifier for each in client.list_identifiers(set_="paintings")] == [f"{ID}nm-1"]
        assert client.get_record(f"{ID}nm-1").metadata == {
            "title": ["Dance"],
            "creator": ["Ada Lund"],
            "subject": ["Dancing", "Night"],
            "publisher": ["Likeness"],
            "date": ["1890s", "1890/1899"],
            "type": ["Image"],
            "identifier": [f"{live_server.url}/items/nm-1", "NM 1"],
            "source": ["Paintings > Swedish"],
            "relation": [live_server.url + Item.objects.get(slug="nm-1").first_picture.thumbnail_url],
            "rights": ["http://creativecommons.org/licenses/by/4.0/", "CC BY 4.0", "Gift of a friend"],
        }


ERRORS = {
    "badVerb": ["", "verb=identify", "verb=Identify&verb=Identify"],
    "badArgument": [
        "verb=Identify&x=%00",
        "verb=ListRecords",
        "verb=GetRecord&metadataPrefix=oai_dc",
        'verb=GetRecord&metadataPrefix=oai_dc&identifier=invalid"id',
        *(f"{LIST}&{more}" for more in ("metadataPrefix=oai_dc", "resumptionToken=x", "set=", "set=a%20b")),
        *(f"{LIST}&from={day}" for day in ("2030", "2030-02-30", "2030-01-01T00:00:00", "٢٠٣٠-01-01")),
        f"{LIST}&from=2030-01-01&until=2030-01-02T00:00:00Z",
        f"{LIST}&from=2030-01-02&until=2030-01-01",
    ],
    "badResumptionToken": ["verb=ListRecords&resumptionToken=%01é.x", "verb=ListSets&resumptionToken=x"],
    "cannotDisseminateFormat": [
        "verb=ListRecords&metadataPrefix=marc",
        f"verb=GetRecord&metadataPrefix=marc&identifier={ID}b",
    ],
    "idDoesNotExist": [
        f"verb=GetRecord&metadataPrefix=oai_dc&identifier={ID}secret",
        "verb=ListMetadataFormats&identifier=oai:elsewhere.org:b",
    ],
    "noRecordsMatch": [f"{LIST}&set=vault", f"{LIST}&from=9999-12-31", f"{LIST}&until=0001-01-01"],
}


def test_each_bad_request_gets_its_error_code(ask):
    for code, queries in ERRORS.items():
        for query in queries:
            answer = ask(query)
            assert answer.find("{*}error").get("code") == code, query
            assert bool(answer.find("{*}request").attrib) == (code not in ("badVerb", "badArgument"))
    Category.objects.filter(items__visibility=Visibility.PUBLIC).delete()
    for query in ("verb=ListSets", f"{LIST}&set=paintings"):
        assert ask(query).find("{*}error").get("code") == "noSetHierarchy"


def test_a_datestamp_moves_only_when_the_public_record_does(ask, clock):
    Item.objects.filter(slug="e").update(visibility=Visibility.EMBARGOED, embargo_until=date(2030, 1, 3))
    assert headers(ask(LIST)) == {"nm-1": 1, "b": 1, "c": 1, "d": 1}
    clock(2)
    Item.objects.update(extra={"Value": ["High"]}, downloadable=True)
    Creator.objects.update(name="Ada Berg")
    assert headers(ask(LIST)) == {"nm-1": 2, "b": 1, "c": 1, "d": 1}
    clock(3)
    assert headers(ask(f"{LIST}&from=2030-01-02")) == {"nm-1": 2, "e": 3}
    assert headers(ask(f"{LIST}&from=2030-01-02&until=2030-01-02")) == {"nm-1": 2}
    assert headers(ask(f"{LIST}&from=2030-01-02T12:00:01Z&until=2030-01-03T12:00:00Z")) == {"e": 3}
    clock(4)
    Site(name="Town Museum").save()
    assert set(headers(ask(LIST)).values()) == {4}


def test_deletions_persist_and_what_was_never_public_is_never_named(ask, clock):
    ask(LIST)
    clock(2)
    Item.objects.filter(slug="b").update(visibility=Visibility.PRIVATE)
    recycling.move_to_bin(Item.objects.filter(slug__in=["c", "d", "secret"]), None)
    recycling.delete_for_good(Item.objects.filter(slug__in=["d", "secret"]))
    records = ask("verb=ListRecords&metadataPrefix=oai_dc&set=paintings-old")
    assert headers(records) == {"b": -2, "c": -2, "d": -2, "e": 1}
    assert len(records.findall(".//{*}metadata")) == 1
    clock(3)
    Item.objects.filter(slug="b").update(title="Edited in private")
    recycling.restore(Item.objects.filter(slug="c"), None)
    assert headers(ask(LIST)) == {"nm-1": 1, "b": -2, "c": 3, "d": -2, "e": 1}


def test_pages_neither_skip_nor_repeat_while_the_collection_changes(ask, clock, monkeypatch):
    monkeypatch.setattr(verbs, "PAGE_SIZE", 2)
    pages = [ask(LIST)]
    clock(2)
    Item.objects.filter(slug="nm-1").delete()
    Item.objects.filter(slug__in=["b", "d"]).update(title="Edited")
    Item.objects.filter(slug="secret").update(visibility=Visibility.PUBLIC)
    while token := pages[-1].findtext(".//{*}resumptionToken"):
        assert ask(f"verb=ListSets&resumptionToken={token}").find("{*}error") is not None
        pages.append(ask(f"verb=ListIdentifiers&resumptionToken={token}"))
    assert [list(headers(page)) for page in pages] == [["nm-1", "b"], ["c", "d"], ["e", "secret"]]
    assert pages[-1].find(".//{*}resumptionToken").attrib == {"completeListSize": "6", "cursor": "4"}


def test_any_text_gives_valid_xml_and_a_notice_keeps_the_picture_back(ask):
    Item.objects.update(title="<a>&]]>\x0b\x1f\uffff🎨", notice="Shows a death")
    record = ask(f"verb=GetRecord&metadataPrefix=oai_dc&identifier={ID}nm-1")
    assert record.findtext(".//{*}title") == "<a>&]]>   🎨"
    assert (record.findtext(".//{*}description"), record.find(".//{*}relation")) == ("Shows a death", None)


def test_a_harvester_is_asked_to_wait_until_a_large_change_is_taken_in(ask, client, monkeypatch):
    monkeypatch.setattr(ledger, "REQUEST_SECONDS", -1)
    monkeypatch.setattr(ledger, "ITEMS_PER_TRANSACTION", 2)
    response = client.get(f"/oai?{LIST}")
    assert (response.status_code, response["Retry-After"]) == (503, "20")
    while ledger.follow_some():
        pass
    assert len(headers(ask(LIST))) == 5
