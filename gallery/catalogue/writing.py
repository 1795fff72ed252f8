"""Write rows as CSV or xlsx, in flat memory, so that no spreadsheet runs a cell as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from gettext import gettext as _
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from gallery.catalogue.errors import CatalogueError
from gallery.sequences import batched

Cell = str | int | None
Rows = Iterable[Sequence[Cell]]

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLSX_ROWS, XLSX_COLUMNS, XLSX_CELL_LENGTH = 1_048_576, 16_384, 32_767
_ROWS_PER_CHUNK = 500
# Text that starts with apostrophes gets one more, so that taking one off always gives the text back.
_FORMULA = re.compile(r"'*\s*[=+@-]")


def guarded(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet could take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_chunks(rows: Rows) -> Iterator[bytes]:
    """The file in pieces. It starts with the mark by which Excel knows UTF-8."""
    yield "\ufeff".encode()
    safe = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    for some in batched(safe, _ROWS_PER_CHUNK):
        csv.writer(text := io.StringIO()).writerows(some)
        yield text.getvalue().encode()


def write_csv(rows: Rows, file: IO[bytes]) -> None:
    file.writelines(csv_chunks(rows))


def write_xlsx(rows: Rows, file: IO[bytes], scratch: Path | None = None) -> None:
    """The first row is the header. Raises CatalogueError for what a workbook cannot hold."""
    from xlsxwriter import Workbook

    with (
        TemporaryDirectory(dir=scratch) as folder,
        Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as book,
    ):
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 63, 24)
        # Cells formatted as text keep their leading zeros when someone edits them.
        heading, plain = (book.add_format({"num_format": "@", "bold": bold}) for bold in (True, False))
        for line, row in enumerate(rows):
            _check_fit(line, row)
            for column, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(line, column, cell)
                elif cell:
                    sheet.write_string(line, column, _for_workbook(cell), plain if line else heading)


def _for_workbook(text: str) -> str:
    """A cell of text is never run, so the only guard needed is against the reader's taking one off."""
    return guarded(text) if text.startswith("'") else text


def _check_fit(line: int, row: Sequence[Cell]) -> None:
    if line >= XLSX_ROWS or len(row) > XLSX_COLUMNS:
        limit = (
            _("{limit:,} rows").format(limit=XLSX_ROWS)
            if line >= XLSX_ROWS
            else _("{limit:,} columns").format(limit=XLSX_COLUMNS)
        )
        raise CatalogueError(
            _("A workbook holds at most {limit}. Choose CSV, which has no such limit.").format(limit=limit)
        )
    for cell in row:
        is_long = isinstance(cell, str) and 2 * len(cell) >= XLSX_CELL_LENGTH
        if is_long and len(_for_workbook(str(cell)).encode("utf-16-le")) > 2 * XLSX_CELL_LENGTH:
            raise CatalogueError(
                _(
                    "Row {line:,} has a cell over a workbook's limit of {limit:,} characters, which starts "
                    "“{cell}”. Choose CSV, which has no such limit."
                ).format(line=line + 1, limit=XLSX_CELL_LENGTH, cell=str(cell)[:40])
            )
