import io

import pytest
from django.core.management import call_command

from gallery.changes import current_stamp
from gallery.history import editing
from gallery.ingest.report import Outcome
from gallery.models import Batch, Creator, Item, Original, Picture, Remark, Revision, Subject


def import_catalogue(scans, *options):
    call_command("import_catalogue", scans.catalogue, *options, stdout=(out := io.StringIO()))
    return out.getvalue()


def files_of(identifier):
    return [picture.path for picture in Item.objects.get(identifier=identifier).pictures.current()]


def test_a_record_fills_its_item(scans):
    record = {"file": "a.jpg", "Inventory number": "NM 1", "Title": "Storm", "Date": "c. 1855"}
    record |= {"Artist": "Ada Lund (Swedish, 1820–1890)", "Subjects": "Travel > Ships; Weather", "Donor": "X"}
    scans.describe(record).store()
    item = Item.objects.get()
    assert (item.slug, item.title, item.earliest, item.latest) == ("nm-1", "Storm", 1850, 1860)
    assert (item.creators.get().name, item.creators.get().details) == ("Ada Lund", "Swedish, 1820–1890")
    assert [tagging.subject.name for tagging in item.taggings.all()] == ["Ships", "Weather"]
    assert Subject.objects.get(name="Ships").parent.name == "Travel"
    assert item.extra == {"Donor": ["X"]}


@pytest.mark.parametrize(
    "name", ["Åby 1.JPG", "åby 1", "Åby 1.tif", "box/Åby 1.jpg", r"D:\Scans\Åby 1.jpg", "A\u030aby 1.jpg"]
)
def test_a_file_is_found_however_it_is_named(scans, name):
    scans.add("Box/Åby 1.jpg", "Box/other.jpg").describe({"id": "1", "filename": name}).store()
    assert files_of("1") == ["Box/Åby 1.jpg"]


def test_files_are_found_by_inventory_number_with_their_sides(scans):
    scans.add("NM_1.jpg", "nm10-back.jpg", "nm10-front.jpg")
    scans.describe(
        {"inventory number": "NM 1", "title": "A"}, {"inventory number": "NM 10", "title": "B"}
    ).store()
    assert (files_of("NM 1"), files_of("NM 10")) == (["NM_1.jpg"], ["nm10-front.jpg", "nm10-back.jpg"])


def test_a_name_that_could_mean_two_files_is_reported_and_not_guessed(scans):
    report = scans.add("A/1.jpg", "B/1.jpg").describe({"id": "X", "filename": "1.jpg"}).store()
    assert "could be A/1.jpg or B/1.jpg" in report.skipped[0].message
    assert files_of("X") == []


def test_rows_with_one_identifier_or_a_parent_are_one_item(scans):
    scans.describe(
        {"objectid": "p", "parentid": "", "title": "Postcard", "file": "front.jpg"},
        {"objectid": "p", "parentid": "", "title": "", "file": "back.jpg"},
        {"objectid": "p3", "parentid": "p", "title": "Envelope", "file": "envelope.jpg"},
    ).store()
    assert files_of("p") == ["front.jpg", "back.jpg", "envelope.jpg"]
    assert Item.objects.get().extra == {"Further title": ["Envelope"]}


def test_two_records_may_share_a_file_and_a_record_may_have_none(scans):
    scans.describe(
        {"title": "A", "file": "x.jpg"}, {"title": "B", "file": "x.jpg"}, {"title": "C", "file": ""}
    )
    scans.store()
    assert scans.store().counts == {Outcome.UNCHANGED: 3}
    assert (Item.objects.count(), Picture.objects.count(), Original.objects.count()) == (3, 2, 1)


def test_editing_one_title_changes_one_record(scans):
    records = [{"id": "1", "title": "A", "file": "a.jpg"}, {"id": "2", "title": "B", "file": "b.jpg"}]
    scans.describe(*records).store()
    pictures = list(Picture.objects.values())
    report = scans.describe(records[0] | {"title": "New"}, records[1]).store()
    assert report.counts == {Outcome.UPDATED: 1, Outcome.UNCHANGED: 1}
    assert list(Picture.objects.values()) == pictures
    assert Revision.objects.get().changes == {"title": ["A", "New"]}


def test_a_curators_edit_is_kept_and_the_conflict_reported(scans):
    scans.describe({"id": "1", "title": "A", "medium": "Oil", "file": "a.jpg"}).store()
    with editing(item := Item.objects.get(), None):
        item.title = "Curated"
    report = scans.describe({"id": "1", "title": "B", "medium": "Ink", "file": "a.jpg"}).store()
    item.refresh_from_db()
    assert (item.title, item.medium) == ("Curated", "Ink")
    assert [(remark.kind, "“B”" in remark.message) for remark in report.remarks] == [
        (Remark.Kind.CONFLICT, True)
    ]


def test_a_renamed_creator_stays_renamed(scans):
    scans.describe({"id": "1", "artist": "A. Lund", "file": "a.jpg"}).store()
    Creator.objects.update(name="Ada Lund", key="ada lund")
    scans.store()
    assert Item.objects.get().creators.get().name == "Ada Lund"


def test_a_column_that_is_left_out_keeps_its_values_and_an_emptied_cell_clears_them(scans):
    scans.describe({"id": "1", "title": "A", "medium": "Oil", "donor": "X", "shelf": "3"}).add(
        "1.jpg"
    ).store()
    scans.describe({"id": "1", "title": "", "donor": ""}).store()
    item = Item.objects.get()
    assert (item.title, item.medium, item.extra) == ("", "Oil", {"shelf": ["3"]})


def test_swapped_files_change_places(scans):
    for first, second in ("ab", "ba", "ab"):
        scans.describe({"id": "1", "file": f"{first}.jpg"}, {"id": "2", "file": f"{second}.jpg"}).store()
        assert (files_of("1"), files_of("2")) == ([f"{first}.jpg"], [f"{second}.jpg"])


def test_a_catalogue_may_come_after_its_pictures(scans):
    scans.add("front.jpg", "back.jpg").store()
    scans.describe({"id": "1", "title": "Card", "files": "front.jpg; back.jpg"})
    import_catalogue(scans)
    assert (Item.objects.get().title, files_of("1")) == ("Card", ["front.jpg", "back.jpg"])


def test_a_catalogue_may_come_before_its_pictures(scans):
    scans.describe({"id": "1", "title": "A", "file": "a.jpg"}, {"id": "B 2", "title": "B", "file": ""})
    import_catalogue(scans)
    scans.catalogue = None
    scans.add("b2.jpg").store()
    assert (Item.objects.count(), files_of("1"), files_of("B 2")) == (2, ["a.jpg"], ["b2.jpg"])


def test_a_dry_run_shows_the_changes_and_makes_none(scans):
    scans.describe({"id": "1", "title": "Old", "file": "a.jpg"}).store()
    scans.describe({"id": "1", "title": "New", "file": "a.jpg"}, {"id": "2", "title": "Another", "file": ""})
    output = import_catalogue(scans, "--dry-run")
    assert "title: Old  ->  New" in output
    assert "1 added, 1 updated" in output
    assert (Item.objects.get().title, Batch.objects.count()) == ("Old", 1)


def test_an_unreadable_date_keeps_its_wording_and_is_reported(scans):
    report = scans.describe({"id": "1", "date": "when the lilacs bloomed", "file": "a.jpg"}).store()
    assert Item.objects.values_list("date_text", "earliest").get() == ("when the lilacs bloomed", None)
    assert "when the lilacs bloomed" in report.remarks[0].message


def test_a_series_keeps_its_order_as_it_grows(scans):
    def order_after(*codes):
        scans.describe(*({"reference code": code, "title": code, "series": "Letters"} for code in codes))
        import_catalogue(scans)
        return "".join(Item.objects.order_by("sequence").values_list("identifier", flat=True))

    assert order_after("C", "A") == "CA"
    assert order_after("C", "B", "A") == "CBA"
    assert order_after("A", "C") == "CBA"


def test_a_vocabulary_takes_over_the_subjects_in_use(scans, tmp_path):
    scans.describe({"id": "1", "subjects": "Schiffe", "file": "a.jpg"}).store()
    (tmp_path / "terms.ttl").write_text("""
        @prefix s: <http://www.w3.org/2004/02/skos/core#> .
        <urn:travel> a s:Concept; s:prefLabel "Travel"@en .
        <urn:ships> a s:Concept; s:prefLabel "Ships"@en, "Schiffe"@de;
            s:altLabel "Vessels"@en; s:broader <urn:travel> .
    """)
    for _ in range(2):
        call_command("import_subjects", tmp_path / "terms.ttl", stdout=io.StringIO())
    ships = Item.objects.get().subjects.get()
    assert (ships.name, ships.parent.name, Subject.objects.count()) == ("Ships", "Travel", 2)
    assert sorted(ships.labels.values_list("text", "language")) == [("Schiffe", "de"), ("Vessels", "en")]


def test_a_record_does_not_take_an_unrelated_picture_that_bears_its_row_number(scans):
    scans.add("4.jpg").store()
    scans.describe(*({"Object Number": f"1979.{n}", "Object ID": n, "Title": "Coin"} for n in range(9)))
    import_catalogue(scans)
    assert Item.objects.get(pictures__path="4.jpg").title == ""


def test_a_vocabulary_keeps_a_block_and_changes_nothing_the_second_time(scans):
    scans.describe({"id": "1", "subjects": "Ships; Vessels"}).store()
    Subject.objects.filter(name="Vessels").update(is_blocked=True)
    (terms := scans.folder / "terms.ttl").write_text("""
        @prefix s: <http://www.w3.org/2004/02/skos/core#> .
        <urn:ships> a s:Concept; s:prefLabel "Ships"@en; s:altLabel "Vessels"@en .
    """)
    stamps = set()
    for _ in range(2):
        call_command("import_subjects", terms, stdout=io.StringIO())
        stamps.add(current_stamp())
    assert len(stamps) == 1
    assert Subject.objects.values_list("name", "is_blocked").get() == ("Ships", True)


def test_a_decade_finds_dates_that_are_roughly_in_it(scans, client, no_models):
    wordings = ["ca. 1920", "circa 1920", "1920 circa", "[1920?]"]
    scans.describe(*({"id": n, "date": text} for n, text in enumerate([*wordings, "ca. 1820"]))).store()
    found = client.get("/api/search", {"from": 1920, "to": 1929}).json()["results"]
    assert sorted(Item.objects.get(slug=result["id"]).date_text for result in found) == sorted(wordings)
