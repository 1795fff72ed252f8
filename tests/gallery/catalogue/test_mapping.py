import pytest

from gallery.catalogue.fields import EXPORTED_ONLY, Field
from gallery.catalogue.mapping import guess_mapping
from tests.gallery.catalogue.reading import table_of


def mapped(columns, pictures=None):
    """The fields found in columns given as {header: cells}, and the notes."""
    table = table_of(columns, *zip(*columns.values(), strict=True))
    mapping = guess_mapping(table, pictures and pictures.__contains__)
    return {header: field for header, field in zip(columns, mapping, strict=True) if field}, table.notes


USUAL_NAMES = {
    Field.FILE: "Filename|file_name|Image file|Dateiname|Nom du fichier",
    Field.IDENTIFIER: "Inv. No.|Accession #|objectNumber|3.1.1 Reference code(s)|Shelfmark|dc.identifier|"
    "N° d'inventaire|Inventar-Nr.|ID",
    Field.TITLE: "Dublin Core:Title|dcterms:title|TITLE |Título|Title (en)|dc.title[en_US]|Caption",
    Field.CREATORS: "Artist(s)|Name of creator(s)|Künstler|Konstnär|Artist/Maker|Photographer|Artist 1",
    Field.DATE: "Date(s)|dateText|dc.date.created|Datierung|Object Date|Année",
    Field.DESCRIPTION: "Scope and content|Beschreibung|_description",
    Field.SUBJECTS: "Keywords|Mots-clés|Schlagwörter|Tags",
    Field.MEDIUM: "Materials and techniques|Técnica",
    Field.DIMENSIONS: "Maße|Size (cm)|Mått",
    Field.VISIBILITY: "Public?|Is public|Public (Y/N)|Private|Do not publish",
}


@pytest.mark.parametrize("field", USUAL_NAMES)
def test_usual_names(field):
    for header in USUAL_NAMES[field].split("|"):
        assert mapped({header: ["x"]})[0] == {header: field}


def test_each_field_is_known_by_its_own_label():
    fields = {field.label: field for field in Field if field not in EXPORTED_ONLY}
    assert mapped({label: ["1850"] for label in fields})[0] == fields


@pytest.mark.parametrize(
    "header",
    [
        "Donor",
        "Donor name",
        "Valuation",
        "Location",
        "Storage location",
        "Object location",
        "Notes",
        "Internal description",
        "Description (internal)",
        "Is Public Domain",
        "DateAcquired",
        "AccessionYear",
        "Artist Begin Date",
        "Metadata Date",
        "Source",
        "Provenance",
        "Owner",
        "Record creator",
        "Created by",
        "Place of storage",
        "State",
        "References",
        "Loan status",
    ],
)
def test_other_columns_stay_with_the_staff(header):
    assert mapped({header: ["yes", "1920"]})[0] == {}


def test_the_column_that_names_the_pictures_is_found_by_its_cells():
    columns = {"id": ["17", "18"], "inventory_number": ["N 1", "N 2"], "width": ["17", "40"]}
    assert mapped(columns, {"17", "18"})[0] == {"id": Field.FILE, "inventory_number": Field.IDENTIFIER}
    assert mapped(columns, {"N 1", "N 2"})[0] == {"inventory_number": Field.IDENTIFIER}


def test_a_few_pictures_are_found_among_many_records():
    columns = {"id": [str(n) for n in range(5000)], "Shelfmark": [f"MS {n}" for n in range(5000)]}
    assert mapped(columns, {"4321"})[0]["id"] is Field.FILE


def test_without_pictures_file_names_are_known_by_their_extensions():
    assert mapped({"thumb": ["s/a.jpg"], "master": ["a.TIF"]})[0] == {"master": Field.FILE}


def test_front_and_back_are_both_files():
    assert mapped({"Front": ["a"], "Back": ["b"]}, {"a", "b"})[0] == {"Front": Field.FILE, "Back": Field.FILE}


def test_the_more_exact_of_two_dates_wins_and_the_choice_is_explained():
    fields, notes = mapped({"year": ["1860", "1860"], "exact_year": ["1861", "1865"]})
    assert fields == {"exact_year": Field.DATE}
    assert "more different values" in notes[0]


def test_an_artists_life_is_not_the_works_dates():
    work = {"Date": ["1896", "c. 1903"]}
    assert len(mapped(work | {"BeginDate": ["1896", "1900"], "EndDate": ["1896", "1905"]})[0]) == 3
    assert len(mapped(work | {"BeginDate": ["(1841)", "(1876)"], "EndDate": ["(1918)", "(1957)"]})[0]) == 1


def test_the_identifier_is_the_column_that_parents_refer_to():
    fields, _ = mapped({"objectid": ["a", "b"], "parentid": ["", "a"], "identifier": ["P1", "P2"]})
    assert fields == {"objectid": Field.IDENTIFIER, "parentid": Field.PARENT}
    fields, _ = mapped({"Identifier": ["a", "b"], "Item Identifier": ["", "a"]})
    assert fields["Item Identifier"] is Field.PARENT


def test_the_items_of_an_archival_series_are_not_its_pages():
    fields, _ = mapped({"id": ["1", "2"], "parentId": ["", "1"], "levelOfDescription": ["Series", "Item"]})
    assert fields == {"id": Field.IDENTIFIER}


@pytest.mark.parametrize(
    ("header", "cell", "field"),
    [
        ("Format", "image/jpeg", None),
        ("Format", "20 x 30 cm", Field.DIMENSIONS),
        ("Format", "Glass negative", Field.MEDIUM),
        ("Size", "2.4 MB", None),
        ("Status", "On loan", None),
        ("Status", "Draft", Field.VISIBILITY),
        ("Published", "Burlington Magazine, 1920", None),
        ("Period", "Edo", None),
        ("Number", "1", None),
    ],
)
def test_a_vague_name_is_settled_by_the_cells(header, cell, field):
    assert mapped({header: [cell] * 3})[0].get(header) is field


def test_one_closed_record_among_thousands_is_noticed():
    assert mapped({"Access": ["Closed"] + [""] * 20_000})[0] == {"Access": Field.VISIBILITY}


def test_a_caption_beside_a_title_is_the_description():
    assert mapped({"Title": ["A"], "Caption": ["B"]})[0]["Caption"] is Field.DESCRIPTION


def test_a_location_is_a_place_only_beside_coordinates():
    assert mapped({"location": ["Oslo"], "latitude": ["59"], "longitude": ["10"]})[0] == {
        "location": Field.PLACE
    }


@pytest.mark.parametrize("columns", [{"Web flag": ["public", "private"]}, {"Public": ["x", ""]}])
def test_a_column_that_hides_less_than_it_seems_to_is_pointed_out(columns):
    assert "hide" in mapped(columns)[1][0]
