import pytest

from gallery.catalogue.fields import Field
from gallery.catalogue.records import read_records, sort_name, split_creator
from tests.gallery.catalogue.reading import column, records_of, table_of


def test_a_record_has_mapped_fields_only_and_keeps_the_rest_aside():
    headers = ["Inventory number", "File", "Title", "Medium", "Donor", "Donor", "Value"]
    (record,) = records_of(
        headers, [" A  1", "a.jpg", " Cafe\u0301\u00a0 at\nnight", "", "Grey", "Green", ""]
    )
    assert (record.line, record.identifier, record.files) == (2, "A 1", ("a.jpg",))
    assert record.values == {"title": "Café at night", "medium": ""}
    assert record.extra == {"Donor": ["Grey", "Green"]}


def test_repeated_columns_keep_every_value_in_order():
    headers = ["Subject", "Description", "Subject", "Subject", "Description"]
    (record,) = records_of(headers, ["Ships", "One.", "", "Portraits, Dutch", "Two."])
    assert record.values == {"subjects": ["Ships", "Portraits, Dutch"], "description": "One.\n\nTwo."}


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>One\n<em>two</em>.</p>\n<p class='x'>Three<br/>four</p>", "One two.\n\nThree\nfour"),
        ("<ul><li>a</li><li>b</li></ul>", "a\nb"),
        ("Fish &amp; chips &#8211; R&D &copy=1", "Fish & chips – R&D &copy=1"),
        ("a < b, <illegible>, x <a and b> y", "a < b, <illegible>, x <a and b> y"),
        ("Safe<script>alert(1)</script><!-- staff note -->", "Safe"),
        ("One_x000D_\r\n\r\n\r\n two", "One\n\ntwo"),
        ("'=1+1", "=1+1"),
    ],
)
def test_descriptions_are_plain_text(cell, text):
    assert column("Description", cell)[0].values["description"] == text


@pytest.mark.parametrize(
    ("cells", "subjects"),
    [
        (["ships, sea,Ships"], ["ships", "sea"]),
        (["Portraits, Dutch", "ships; sea"], ["Portraits, Dutch"]),
        (["a; b|c"], ["a; b", "c"]),
        (["Animals>Birds; Mills (wind; water)"], ["Animals > Birds", "Mills (wind; water)"]),
        (["Arts &amp; crafts;\nsea"], ["Arts & crafts", "sea"]),
        (['ships, "Paris, France"'], ["ships", "Paris, France"]),
        (["['ships', 'sea']"], ["ships", "sea"]),
    ],
)
def test_subjects_are_split_on_the_columns_own_separator(cells, subjects):
    assert column("Subjects", *cells)[0].values["subjects"] == subjects


@pytest.mark.parametrize(
    "name",
    [
        "Blake, Robert",
        "Renoir (French, 1841–1919)",
        "Burne-Jones, Sir Edward Coley, Bt",
        "van Gogh, Vincent Willem",
        "Joos de Momper, II (Flemish, 1564-1635)",
        "Blake, William, 1757-1827, engraver",
        "Flemish; possibly Antwerp",
        "Lyman, Fenton & Co.",
    ],
)
def test_one_creator_stays_one(name):
    assert column("Creator", name)[0].values["creators"] == [name]


@pytest.mark.parametrize(
    ("cell", "creators"),
    [
        ("Ann Grey, Tom Green, Jr.", ["Ann Grey", "Tom Green, Jr."]),
        ("Grey, Ann; Green, T.", ["Grey, Ann", "Green, T."]),
        ("Grey & Co.|Titian", ["Grey & Co.", "Titian"]),
        ("Titian (artist), Unknown (once, wrongly)", ["Titian (artist)", "Unknown (once, wrongly)"]),
        ("Ann Grey\nor Tom Green", ["Ann Grey", "Tom Green"]),
    ],
)
def test_several_creators_are_told_apart(cell, creators):
    assert column("Creator", cell)[0].values["creators"] == creators


@pytest.mark.parametrize(
    ("text", "name", "details", "filed"),
    [
        ("Auguste Renoir (French, 1841–1919)", "Auguste Renoir", "French, 1841–1919", "Renoir, Auguste"),
        ("Blake, William, 1757-1827", "Blake, William", "1757-1827", "Blake, William"),
        ("Ann Grey (Nan) (copy)", "Ann Grey", "Nan; copy", "Grey, Ann"),
        ("Vincent van Gogh", "Vincent van Gogh", "", "Gogh, Vincent van"),
        ("Georges de La Tour", "Georges de La Tour", "", "La Tour, Georges de"),
        ("Hans Holbein the Younger", "Hans Holbein the Younger", "", "Holbein, Hans, the Younger"),
        ("Circle of Jan Steen", "Circle of Jan Steen", "", "Steen, Jan, circle of"),
        ("Pacific Photo Co.", "Pacific Photo Co.", "", "Pacific Photo Co."),
        ("(unknown)", "(unknown)", "", "(unknown)"),
    ],
)
def test_names_are_parted_from_details_and_filed_by_surname(text, name, details, filed):
    assert (split_creator(text), sort_name(text)) == ((name, details), filed)


@pytest.mark.parametrize(
    ("cell", "files"),
    [
        ("a.jpg, b.tiff;c.png|d", ("a.jpg", "b.tiff", "c.png", "d")),
        ("Smith, John; aged 3.jpg", ("Smith, John; aged 3.jpg",)),
        ("two  spaces.jpg", ("two  spaces.jpg",)),
        ("0012; 0013", ("0012", "0013")),
        ("https://example.org/x/Dant%C3%A8s.jpg?v=2", ("x/Dantès.jpg",)),
    ],
)
def test_file_names(cell, files):
    assert column("File", cell)[0].files == files


def test_places_and_categories_are_built_from_their_parts():
    (record,) = records_of(
        ["City", "Country", "Category", "Subcategory"], ["Oslo", "Norway", "Art>Prints", "Maps"]
    )
    assert record.values == {"place": "Oslo, Norway", "category": "Art > Prints > Maps"}


def test_a_date_keeps_its_wording_and_an_unread_one_is_reported():
    read, unread = column("Date", "c. 1855", "Victorian")
    assert (read.values, read.problems) == ({"date_text": "c. 1855", "earliest": 1850, "latest": 1860}, [])
    assert unread.values == {"date_text": "Victorian", "earliest": None, "latest": None}
    assert "“Victorian” cannot be read" in unread.problems[0]


def test_columns_of_years_overrule_the_wording_unless_they_are_reversed():
    rows = ["Augustan", "-27", "14"], ["c. 1855", "1853", "1857"], ["1855", "1857", "1853"]
    records = records_of(["Date", "Earliest year", "Latest year"], *rows)
    found = [(each.values["earliest"], each.values["latest"], len(each.problems)) for each in records]
    assert found == [(-27, 14, 0), (1853, 1857, 0), (1855, 1855, 1)]


@pytest.mark.parametrize(
    ("visibility", "embargo", "expected", "problem"),
    [
        ("", "", ("", ""), ""),
        ("Yes", "no", ("public", ""), ""),
        ("FALSE", "", ("private", ""), ""),
        ("ask Ann", "", ("private", ""), "ask Ann"),
        ("public", "2040-02-01", ("embargoed", "2040-02-01"), ""),
        ("", "31/01/2040", ("embargoed", "2040-01-31"), ""),
        ("embargoed", "1st March 2040", ("embargoed", "2040-03-01"), ""),
        ("Closed until 2040-02-01", "", ("embargoed", "2040-02-01"), ""),
        ("private", "2000-01-01", ("private", ""), ""),
        ("public", "01/02/2040", ("private", ""), "2040-01-02 or 2040-02-01"),
        ("public", "2040", ("private", ""), "not a full date"),
        ("embargoed", "", ("private", ""), "no date"),
    ],
)
def test_visibility_is_private_when_in_doubt(visibility, embargo, expected, problem):
    (record,) = records_of(["Visibility", "Embargo"], [visibility, embargo])
    assert (record.values["visibility"], record.values["embargo_until"]) == expected
    assert [problem in each for each in record.problems] == ([True] if problem else [])


@pytest.mark.parametrize(
    "header", ["Private", "Restricted?", "Keep hidden", "Not for the web", "doNotPublish"]
)
def test_yes_hides_under_a_negative_header(header):
    records = read_records(table_of([header], ["yes"], ["no"]), [Field.VISIBILITY])
    assert [record.values["visibility"] for record in records] == ["private", "public"]


def test_a_sensitive_flag_becomes_a_notice():
    notices = [record.values["notice"] for record in column("Sensitive", "yes", "no", "Shows injuries.")]
    assert notices == ["This item may be sensitive.", "", "Shows injuries."]
