"""Read the rows of Excel and OpenDocument workbooks."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from gettext import gettext
from itertools import islice
from typing import IO, TYPE_CHECKING

from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.headers import count_fields
from gallery.catalogue.rows import MAX_BYTES, MAX_CELLS, OPENING_ROWS, Row, holds_words

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# The first bytes of xlsx and ods files, which are ZIP archives, and of xls files.
_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


def read_workbook(data: bytes, notes: list[str]) -> Iterator[Row]:
    """The rows of the visible sheet that looks most like a catalogue. Adds to `notes` if there are others."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_unpacked_size(io.BytesIO(data))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
        sheets = [sheet for sheet in sheets if sheet.end]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise CatalogueError(
            gettext(
                "The workbook is damaged or has a password ({error}). Save it again as .xlsx, with no "
                "password."
            ).format(error=error)
        ) from error
    if not sheets:
        return iter(())
    chosen = max(sheets, key=_count_headers)
    if others := ", ".join(f"“{sheet.name}”" for sheet in sheets if sheet is not chosen):
        notes.append(
            gettext("Only the sheet “{name}” was read. Save {others} separately to import more.").format(
                name=chosen.name, others=others
            )
        )
    return _rows(chosen)


def _check_unpacked_size(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise CatalogueError(
                gettext(
                    "The workbook unpacks to more than the limit of {limit} MB. Save it as CSV, or split it."
                ).format(limit=MAX_BYTES // 10**6)
            )
        for part in parts:
            if "worksheets/" in part.filename:
                with archive.open(part) as sheet:
                    _check_area(sheet)


def _check_area(sheet: IO[bytes]) -> None:
    """A sheet is loaded as a full grid, so one stray cell in a far corner would exhaust the memory."""
    height = width = 0
    tail = b""
    while chunk := sheet.read(1 << 20):
        if cells := _FILLED_CELL.findall(tail + chunk):
            height = max(height, int(cells[-1][1]))
            width = max(width, *map(_column_number, {column for column, _ in cells}))
        if height * width > MAX_CELLS:
            raise CatalogueError(
                gettext(
                    "A sheet spans {height:,} rows and {width:,} columns, over the limit of {limit:,} cells. "
                    "Delete any stray cells far from the table, or split it."
                ).format(height=height, width=width, limit=MAX_CELLS)
            )
        tail = chunk[-100:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _count_headers(sheet: "CalamineSheet") -> int:
    return max((count_fields(row.cells) for row in islice(_rows(sheet), OPENING_ROWS)), default=0)


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows(), start=1):
        cells = [value if isinstance(value, str) else _as_seen(value) for value in values]
        if holds_words(cells):
            yield Row(number, cells)


def _as_seen(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case dt.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case _:
            return str(value)
