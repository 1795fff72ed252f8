import csv
import datetime as dt
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery.catalogue import tables, workbooks
from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.mapping import guess_mapping
from gallery.catalogue.records import read_records

HEADERS = ["Identifier", "Title", "Date"]
ROWS = [["A1", "Café, Malmö; “dusk”", "1885–86"], ["A2", 'A 12" plate\nin two lines', ""]]
seeded = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "catalogue.csv"

    def read(content, max_rows=1000):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tables.read_table(path, encodings=["utf_8", "utf_16", "cp1252"], max_rows=max_rows)

    return read


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def cells(table):
    return [row.cells for row in table.rows]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_separators_encodings_and_byte_order_marks(read, separator, encoding):
    table = read(as_csv([HEADERS, *ROWS], delimiter=separator).encode(encoding))
    assert (table.headers, cells(table)) == (HEADERS, ROWS)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("title", ["é", "Åsa Öberg ÅÄÖ", "½ × ¾ ©"])
def test_short_files_rich_in_accents(read, title, encoding):
    assert cells(read(f"id,title\n1,{title}\n".encode(encoding))) == [["1", title]]


def test_titles_and_gaps_are_passed_over_and_lines_keep_their_numbers(read):
    table = read(
        'sep=;\nInventory\nPrinted, on, a, Monday;;\n\n;File;;Title;\n;a.jpg;;"A\nB";\n;;;;\n;b.jpg\n'
    )
    assert table.headers == ["File", "Title"]
    assert [(row.line, row.cells) for row in table.rows] == [(6, ["a.jpg", "A\nB"]), (9, ["b.jpg", ""])]
    assert "line 5" in table.notes[0]


def test_unknown_headers_are_not_outdone_by_a_record(read):
    table = read("Spis\nPlik,Rodzaj,Dostęp\na.jpg,Photograph,Public\n")
    assert table.headers == ["Plik", "Rodzaj", "Dostęp"]


def test_a_repeated_header_row_is_no_record(read):
    assert cells(read("id,title\n1,A\nid,title\n2,B\n")) == [["1", "A"], ["2", "B"]]


def test_ruled_lines_and_totals_are_no_records(read):
    table = read("id,title,value\n--,--,--\n1,Total eclipse,5\nTotal,,5\n")
    assert cells(table) == [["1", "Total eclipse", "5"]]
    assert "Line 4" in table.notes[0]


def test_a_column_without_a_name_is_kept(read):
    table = read("id,,title\n1,x,A\n")
    assert (table.headers, table.rows[0].damage) == (["id", "Column 2", "title"], "")


def test_typed_quotation_marks_survive(read):
    table = read('id, title, size\n1, "Victory" at sea, 12" wide\n2, "A, B" , 3\n')
    assert cells(table) == [["1", '"Victory" at sea', '12" wide'], ["2", "A, B", "3"]]


@pytest.mark.parametrize("rest", ["3,C,1900\n", '3,"C, D",1900\n', '3,"",1900\n', ""])
def test_an_unclosed_quote_is_refused_with_its_line(read, rest):
    with pytest.raises(CatalogueError, match="Line 3 opens a quotation mark"):
        read(f'id,title,date\n1,A,1900\n2,"B,1900\n{rest}')


def test_an_open_quote_that_a_later_row_closes_is_reported(read):
    table = read('id,title,date\n1,"A,1900\n2,Plate of 12",1900\n')
    assert "lines up to 3" in table.rows[0].damage


def test_a_row_that_slips_cannot_publish_a_private_column(read):
    table = read("title,donor,description\nShip, at dusk,Mrs Grey,A ship\nBoat,Mr Grey,A boat\n")
    slipped, sound = read_records(table, guess_mapping(table))
    assert slipped.values["visibility"] == "private"
    assert "more cells than" in slipped.problems[0]
    assert ("visibility" in sound.values, sound.problems) == (False, [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (" \n,,\n", "empty"),
        ("a.jpg,Ship\nb.jpg,Boat\n", "no column names"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81\x8d", "neither a workbook nor text"),
        (("id,title\n" + "1,Вид на Москву зимой\n" * 9).encode("cp1251"), "known encoding"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
        ('[{"title": "Ship"}]', "JSON"),
        ("id,title\n" + "1,A\n" * 1001, "limit of 1,000 rows"),
        ("id,title" + ",x" * 1000, "limit of 1,000 columns"),
        ("id,title\n1," + "word " * 200_001, "limit of 1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(CatalogueError, match=message):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CatalogueError, match=r"absent\.csv cannot be read"):
        tables.read_table(tmp_path / "absent.csv", encodings=["utf_8"], max_rows=1)


def test_a_workbook_reads_as_it_looks(read):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Works")
    sheet["B2"] = "Our pictures"
    for column, values in enumerate(
        [("Number", 1850.0), ("Date", dt.datetime(1920, 2, 1)), ("Public", False), ("Height", 0.1 + 0.2)], 2
    ):
        sheet.cell(4, column, values[0])
        sheet.cell(6, column, values[1])
    table = read(as_xlsx(book))
    assert table.headers == ["Number", "Date", "Public", "Height"]
    assert [(row.line, row.cells) for row in table.rows] == [(6, ["1850", "1920-02-01", "FALSE", "0.3"])]
    assert "“Works”" in table.notes[0]


def test_a_stray_cell_in_a_far_corner_is_refused(read):
    book = openpyxl.Workbook()
    book.active.append(HEADERS)
    book.active["CA1000000"] = "oops"
    with pytest.raises(CatalogueError, match="limit of 50,000,000 cells"):
        read(as_xlsx(book))


def test_limits_on_size_and_expansion(read, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_BYTES", 10**6)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2 * 10**6)
    with pytest.raises(CatalogueError, match="unpacks to more than the limit of 1 MB"):
        read(data.getvalue())
    monkeypatch.setattr(tables, "MAX_BYTES", 10**6)
    with pytest.raises(CatalogueError, match="over the limit of 1 MB"):
        read("id,title\n" * 200_000)


cell_text = st.text('abé ,;|\t"\n\u2028', max_size=8).map(str.strip)


@seeded
@given(
    st.lists(st.tuples(cell_text, cell_text), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_saves_is_read_back(read, pairs, separator, quoting):
    rows = [[f"A{number}", *pair] for number, pair in enumerate(pairs)]
    assert cells(read(as_csv([HEADERS, *rows], delimiter=separator, quoting=quoting))) == rows


@settings(seeded, max_examples=200)
@given(st.sampled_from([b"", b"id,title,artist,tags,date,public\n"]), st.binary() | cell_text.map(str.encode))
def test_any_bytes_give_records_or_a_clear_error(read, header, body):
    try:
        table = read(header + body)
    except CatalogueError:
        return
    assert len(read_records(table, guess_mapping(table))) == len(table.rows)
