"""Read a spreadsheet, however it was saved, as headers and rows of text."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from gettext import gettext as _
from itertools import chain, islice
from pathlib import Path

from gallery.catalogue.delimited import read_delimited
from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.files import PICTURE_NAME
from gallery.catalogue.headers import count_fields
from gallery.catalogue.rows import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, OPENING_ROWS, Row, read_bytes
from gallery.catalogue.text import one_line
from gallery.catalogue.workbooks import SIGNATURES, read_workbook

_SAMPLE_ROWS = 1000
_TOTALS = re.compile(r" *(?:total[et]?|totaal|summ[ae]|gesamt):? [\d\s.,]*", re.I)
# A header becomes the name of a field, which PostgreSQL must be able to index.
LONGEST_HEADER = 500


@dataclass(frozen=True)
class Table:
    """Every row has one cell for each header. `notes` tell a curator of choices made in reading it."""

    headers: list[str]
    rows: list[Row]
    notes: list[str] = field(default_factory=list)

    @cached_property
    def sample_rows(self) -> list[Row]:
        """Rows from all over the table, the same every time."""
        return random.Random(0).sample(self.rows, min(len(self.rows), _SAMPLE_ROWS))

    def sample(self, column: int) -> list[str]:
        """A column's non-empty cells in the sample rows."""
        return [cell for row in self.sample_rows if (cell := row.cells[column].strip())]


def read_table(path: Path, *, encodings: Sequence[str], max_rows: int) -> Table:
    """Read a CSV, TSV, xlsx, xls or ods file, known by its content. Raises `CatalogueError`."""
    notes: list[str] = []
    rows = _read_rows(path, encodings, notes)
    opening = list(islice(rows, OPENING_ROWS))
    position = _find_header(opening)
    header = opening[position]
    if position:
        notes.append(
            _("The headers are on line {line}; what stands above them was passed over.").format(
                line=header.line
            )
        )
    body = _read_body(header, chain(opening[position + 1 :], rows), max_rows)
    if body and _TOTALS.fullmatch(" ".join(body[-1].cells)):
        notes.append(_("Line {line} holds totals, and was passed over.").format(line=body.pop().line))
    return _squared(header, body, notes)


def _read_rows(path: Path, encodings: Sequence[str], notes: list[str]) -> Iterator[Row]:
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(SIGNATURES):
        return read_workbook(data, notes)
    if re.match(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!]|<html|<table|%PDF|\{\s*\"|\[\s*\{)", data, re.I):
        raise CatalogueError(_("This is XML, HTML, JSON or PDF, not a table. Export it as CSV or .xlsx."))
    return read_delimited(data, encodings)


def _find_header(opening: list[Row]) -> int:
    """The row that names the most fields or, failing that, the first that is nearly as full as any."""
    if not opening:
        raise CatalogueError(
            _("The file is empty. It needs a row of column names, then a row for each record.")
        )
    named = [count_fields(row.cells) for row in opening]
    if max(named) > 1:
        return named.index(max(named))
    filled = [sum(1 for cell in row.cells if cell.strip()) for row in opening]
    position = next(index for index, count in enumerate(filled) if 2 * count > max(filled))
    if any(PICTURE_NAME.search(cell.strip()) for cell in opening[position].cells):
        raise CatalogueError(
            _(
                "Line {line} is a record, but there are no column names above it. Add a first row such as: "
                "File, Title, Creator, Date."
            ).format(line=opening[position].line)
        )
    return position


def _read_body(header: Row, rows: Iterator[Row], max_rows: int) -> list[Row]:
    body: list[Row] = []
    columns, width = len(header.cells), 0
    for row in chain([header], rows):
        if len(row.cells) > width:
            width = max(width, _width(row.cells))
            if any(cell.strip() for cell in row.cells[columns:]):
                row = row._replace(
                    damage=_(
                        "The row has more cells than there are headers, "
                        "so its values may be in the wrong columns. "
                        "Put quotation marks round any cell that holds the separator."
                    )
                )
            del row.cells[width:]
        if width > MAX_COLUMNS:
            raise CatalogueError(
                _("Line {line} is over the limit of {limit:,} columns. Delete some.").format(
                    line=row.line, limit=MAX_COLUMNS
                )
            )
        # Joined exports and printed reports repeat the header.
        if row.cells != header.cells:
            body.append(row)
        if len(body) > max_rows or len(body) * width > MAX_CELLS:
            limit = (
                _("{limit:,} rows").format(limit=max_rows)
                if len(body) > max_rows
                else _("{limit:,} cells").format(limit=MAX_CELLS)
            )
            raise CatalogueError(
                _("The table passes the limit of {limit} at line {line}. Split it.").format(
                    limit=limit, line=row.line
                )
            )
    return body


def _width(cells: list[str]) -> int:
    return next((index + 1 for index in reversed(range(len(cells))) if cells[index].strip()), 0)


def _squared(header: Row, body: list[Row], notes: list[str]) -> Table:
    """Give every row the same columns, leaving out those with neither a name nor a value."""
    width = max(len(row.cells) for row in [header, *body])
    for row in [header, *body]:
        if len(row.cells) < width:
            row.cells.extend([""] * (width - len(row.cells)))
    names = [one_line(cell)[:LONGEST_HEADER] for cell in header.cells]
    kept = [index for index in range(width) if names[index] or any(row.cells[index].strip() for row in body)]
    if len(kept) < width:
        for row in body:
            row.cells[:] = [row.cells[index] for index in kept]
    return Table([names[index] or f"Column {index + 1}" for index in kept], body, notes)
