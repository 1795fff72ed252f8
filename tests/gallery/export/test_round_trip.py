import csv
import io
from contextlib import ExitStack
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from gallery import history
from gallery.catalogue import writing
from gallery.catalogue.text import one_line
from gallery.curation.receiving import add_drafts, as_source_file, new_source
from gallery.ingest import pictures
from gallery.ingest.importer import Importer, open_catalogue
from gallery.ingest.report import Outcome
from gallery.ingest.sources import list_files
from gallery.models import (
    Attribution,
    Batch,
    Category,
    Creator,
    ExtraField,
    Item,
    Revision,
    Subject,
    Tagging,
)
from tests.pictures import blotches

KINDS = ["csv", "xlsx"]


def export(path, *words):
    call_command("export_catalogue", path, *words, stdout=io.StringIO())
    return path


def bring_in(catalogue, folder=None):
    with ExitStack() as archives:
        importer = Importer(Batch.objects.create(name="export"), str(folder or ""))
        importer.files = list_files(folder, archives, importer.report) if folder else ()
        return importer.run(open_catalogue(catalogue))


def records():
    def lineage(term):
        return [*lineage(term.parent), term.name] if term else []

    return [
        history.snapshot(item)
        | {
            "address": item.slug,
            "added": item.created_at,
            "category": lineage(item.category),
            "subjects": [lineage(link.subject) for link in item.taggings.all()],
            "creators": list(item.attributions.values_list("creator__name", "creator__details", "role")),
            "published": [name for name in sorted(item.extra) if ExtraField.objects.get(name=name).published],
        }
        for item in Item.objects.order_by("sequence")
    ]


def everything():
    return list(Item.objects.order_by("pk").values()), records(), Revision.objects.count()


def empty_the_home():
    Item.objects.all().delete()
    for kind in (Category, Subject):
        kind.objects.update(parent=None)
    for kind in (Category, Subject, Creator, ExtraField):
        kind.objects.all().delete()


def upload(name, seed):
    blotches(seed).save(content := io.BytesIO(), "JPEG")
    file = as_source_file(SimpleUploadedFile(name, content.getvalue()), name)
    return add_drafts(Batch.objects.create(), new_source(), [file]).last_item


def edit(path, change):
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    change(rows)
    with path.open("w", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows(rows)
    return path


@pytest.fixture
def museum(scans):
    blotches(1).save(scans.folder / "ledger.tif", save_all=True, append_images=[blotches(2), blotches(3)])
    scans.add("maps/loose.jpg", "back.jpg")
    scans.describe(
        {
            "id": "007",
            "title": "Quay",
            "artist": "Ada Lund (1850–1900; after)",
            "file": "a.jpg",
            "donor": "X",
        },
        {"id": "007", "file": "back.jpg"},
        {"id": "2", "title": "The same scan", "file": "a.jpg", "date": "c. 1850", "visibility": "private"},
        {"id": "3", "title": "Ledger", "file": "ledger.tif", "visibility": "closed until 2999-01-01"},
        {"title": "No picture, no number", "subjects": "Animals > Birds", "visibility": "public"},
        {"title": "No picture, no number", "visibility": "public"},
    ).store()
    for seed in (5, 6):
        upload("IMG_1.jpg", seed)
    with history.editing(item := Item.objects.get(slug="3"), None):
        pictures.retire(item.pictures.filter(page=0))
        item.refresh_first_picture()
        item.title, item.earliest, item.size_cap, item.downloadable = "<b>Mine</b>", -5, 800, True
    history.edit_all(Item.objects.filter(slug="loose"), None, category=None)


@pytest.mark.parametrize("kind", KINDS)
def test_an_export_changes_nothing_here_and_gives_the_same_collection_elsewhere(museum, tmp_path, kind):
    before, expected = everything(), records()
    file = export(tmp_path / f"all.{kind}", "--pictures", folder := tmp_path / "pictures")
    report = bring_in(file)
    assert (report.counts[Outcome.UNCHANGED], report.remarks) == (len(expected), [])
    assert everything() == before
    assert not file.stat().st_mode & 0o077

    with transaction.atomic():
        bring_in(file, folder)
        assert everything()[1:] == before[1:]
        transaction.set_rollback(True)

    empty_the_home()
    for outcome in (Outcome.ADDED, Outcome.UNCHANGED):
        report = bring_in(file, folder)
        assert (report.counts[outcome], report.remarks) == (len(expected), [])
        assert records() == expected


def test_only_the_edited_cells_of_an_export_take_effect(museum, scans, tmp_path):
    def change(rows):
        rows[0] |= {"Identifier": "8", "Date": "1920s", "Staff only: donor": "", "File": "back.jpg | a.jpg"}
        rows[1]["Identifier"] = "3"
        rows[2]["Title"] = "Theirs"
        rows.append(rows[3] | {"Title": "A copied row", "Visibility": ""})

    report = bring_in(edit(export(tmp_path / "all.csv"), change))
    assert report.summary() == "1 added, 1 updated, 7 unchanged, 0 skipped"
    assert set(Revision.objects.first().changes) == {
        *("identifier", "date_text", "earliest", "latest", "extra", "pictures")
    }
    assert Item.objects.get(slug="007").latest == 1929
    assert Item.objects.get(title="A copied row").visibility == "private"
    remarks = " ".join(map(str, report.remarks))
    assert "keeps its number" in remarks
    assert "kept the curator's title" in remarks
    scans.store()
    assert Item.objects.get(slug="007").identifier == "8", "the unchanged catalogue does not undo the edit"


def test_zeros_that_a_spreadsheet_drops_are_kept(home, tmp_path):
    Item.objects.create(identifier="007")
    report = bring_in(edit(export(tmp_path / "all.csv"), lambda rows: rows[0].update(Identifier="7")))
    assert "dropped the zeros" in str(report.remarks[0])
    assert Item.objects.get().identifier == "007"


def test_another_portals_namesake_is_not_overwritten(home, tmp_path):
    Item.objects.create(title="Harbour", description="Theirs")
    file = export(tmp_path / "theirs.csv")
    empty_the_home()
    Item.objects.create(title="Harbour", description="Ours")
    for _ in range(2):
        bring_in(file)
        assert list(Item.objects.order_by("pk").values_list("description", flat=True)) == ["Ours", "Theirs"]


PIECES = [
    *"|>;,\"'=+-@()[]\\/ \t",
    "\n",
    " > ",
    " | ",
    "007",
    "1-2",
    "a",
    "Å",
    "船",
    "<i>",
    "&amp;",
    "_x000D_",
    "yes",
]
texts = st.lists(st.sampled_from(PIECES), max_size=5).map("".join).map(str.strip)
names = texts.map(lambda text: " ".join(text.split())).filter(bool)
paths = st.lists(names | st.just("Birds"), min_size=1, max_size=3)
years = st.none() | st.integers(-40_000, 2100)
TEXT_FIELDS = ["title", "description", "date_text", "object_type", "medium", "place", "rights", "notice"]
drawn_records = st.fixed_dictionaries(
    dict.fromkeys([*TEXT_FIELDS, "identifier", "dimensions", "credit_line"], texts)
    | {
        "earliest": years,
        "latest": years,
        "visibility": st.sampled_from(["public", "draft", "private", "embargoed"]),
        "extra": st.dictionaries(
            names.map(one_line).filter(bool) | st.just("Title"),
            st.lists(texts.filter(bool), min_size=1, max_size=2),
            max_size=2,
        ),
        "category": paths,
        "subjects": st.lists(paths, max_size=2),
        "creators": st.lists(st.tuples(names | st.just("Ada"), texts, texts), max_size=2),
    }
)


def make(category, subjects, creators, **values):
    def term(kind, path):
        found = None
        for name in path:
            found = kind.objects.get_or_create(parent=found, name=name)[0]
        return found

    until = date(2001, 2, 3) if values["visibility"] == "embargoed" else None
    if values["identifier"] and Item.objects.numbered(values["identifier"]).exists():
        values["identifier"] = ""
    item = Item.objects.create(category=term(Category, category), embargo_until=until, **values)
    for path in subjects:
        Tagging.objects.get_or_create(item=item, subject=term(Subject, path))
    for name, details, role in creators:
        creator = Creator.objects.get_or_create(name=name, details=details)[0]
        Attribution.objects.get_or_create(item=item, creator=creator, defaults={"role": role})
    for name in item.extra:
        ExtraField.objects.get_or_create(name=name, published=len(name) % 2)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=15,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(drawn_records, min_size=2, max_size=3), st.sampled_from(KINDS))
def test_any_record_survives_the_round_trip(home, tmp_path, drawn, kind):
    empty_the_home()
    for values in drawn:
        make(**values)
    before = everything()
    file = export(tmp_path / f"all.{kind}")
    assert bring_in(file).remarks == []
    assert everything() == before
    empty_the_home()
    assert bring_in(file).remarks == []
    for found, expected in zip(records(), before[1], strict=True):
        assert found == expected, kind


def test_no_cell_is_a_formula_and_a_workbooks_limits_are_named(home, tmp_path, monkeypatch):
    item = Item.objects.create(identifier="007", title="=1+1", medium=" @SUM(A1)")
    assert "007,'=1+1," in (text := export(tmp_path / "a.csv").read_text())
    assert ",' @SUM(A1)," in text
    sheet = load_workbook(export(tmp_path / "a.xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][:2]] == [("007", "s"), ("=1+1", "s")]

    history.edit_all([item], None, description="😀" * 20_000)
    with pytest.raises(CommandError, match=r"Row 2 .* 32,767 characters.*CSV"):
        export(tmp_path / "b.xlsx")
    monkeypatch.setattr(writing, "XLSX_ROWS", 1)
    with pytest.raises(CommandError, match="at most 1 rows"):
        export(tmp_path / "b.xlsx")
    assert not list(tmp_path.glob("b.*"))


def test_curators_export_all_or_the_selected_items(home, client, admin_client):
    chosen, _ = (Item.objects.create(title=title) for title in ("Quay", "Mill"))
    assert client.get("/admin/gallery/item/export.csv").status_code == 302
    assert "export.xlsx" in admin_client.get("/admin/gallery/item/").text
    whole = admin_client.get("/admin/gallery/item/export.xlsx").getvalue()
    assert [row[1].value for row in load_workbook(io.BytesIO(whole)).active] == ["Title", "Quay", "Mill"]
    some = admin_client.post("/admin/gallery/item/", {"action": "export_csv", "_selected_action": chosen.pk})
    assert [row["Title"] for row in csv.DictReader(io.StringIO(some.getvalue().decode()))] == ["Quay"]


def test_items_that_share_a_number_stay_apart(scans, tmp_path):
    scans.describe(*({"id": name, "title": name, "file": f"{name}.jpg"} for name in ("Mill", "Quay"))).store()
    Item.objects.update(identifier="Box 4")
    before, file = records(), export(tmp_path / "all.csv", "--pictures", folder := tmp_path / "pictures")
    assert bring_in(file, folder).counts == {Outcome.UNCHANGED: 2}
    empty_the_home()
    bring_in(file, folder)
    assert records() == before


def test_a_cap_below_the_smallest_becomes_that(home, tmp_path):
    Item.objects.create(title="Quay")
    file = edit(export(tmp_path / "all.csv"), lambda rows: rows[0].update({"Largest public size": "20"}))
    assert "200 pixels" in str(bring_in(file).remarks[0])
    assert Item.objects.get().size_cap == 200
