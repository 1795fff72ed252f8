"""Turn the rows of a mapped table into plain records."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from gettext import gettext as _
from typing import NamedTuple

from gallery.catalogue.access import PRIVATE, read_access, read_answer
from gallery.catalogue.creators import lists_with_commas, sort_name, split_creator, split_creators
from gallery.catalogue.dates import Years, read_date
from gallery.catalogue.fields import Field
from gallery.catalogue.files import split_files
from gallery.catalogue.lists import distinct, separators_of, split_on, split_values
from gallery.catalogue.mapping import Mapping
from gallery.catalogue.rows import Row
from gallery.catalogue.tables import Table
from gallery.catalogue.text import one_line, plain_text, tidy
from gallery.catalogue.writing import unguarded

__all__ = ["Address", "Record", "Value", "read_records", "sort_name", "split_creator"]

Value = str | list[str] | int | dict[str, list[str]] | None

SENSITIVE_NOTICE = _("This item may be sensitive.")
# What stands between the values of repeated columns. Fields joined by a line break may hold line breaks.
_JOINERS = {
    Field.TITLE: " / ",
    Field.DESCRIPTION: "\n\n",
    Field.MEDIUM: "; ",
    Field.DIMENSIONS: "\n",
    Field.OBJECT_TYPE: "; ",
    Field.PLACE: ", ",
    Field.CREDIT_LINE: "\n",
    Field.RIGHTS: "\n",
    Field.CATEGORY: " > ",
    Field.NOTICE: "\n",
}
_DATE_FIELDS = {Field.DATE, Field.DATE_EARLIEST, Field.DATE_LATEST}
_ACCESS_FIELDS = {Field.VISIBILITY, Field.EMBARGO}
_PATH_STEP = re.compile(r"[>›»]|::")


class Address(NamedTuple):
    """Names one item. The microsecond at which it was added tells it from another portal's namesake."""

    slug: str
    added: int


@dataclass(frozen=True, slots=True)
class Record:
    """One row. `values` has keys for the mapped fields only; `extra` holds the other columns by header."""

    line: int
    identifier: str
    # The identifier of the record of which this row is a page or a side.
    parent: str
    files: tuple[str, ...]
    values: dict[str, Value]
    extra: dict[str, list[str]]
    problems: list[str]
    # How imports know the record again, if that cannot be left to its identifier.
    key: str = ""
    # An export also gives these. The pages are named only if the item does not show its files whole.
    address: Address | None = None
    pages: tuple[tuple[str, int], ...] = ()


def read_records(table: Table, mapping: Mapping) -> list[Record]:
    """A record for each row, in the table's order."""
    reader = _Reader(table, mapping)
    return [reader.read(row) for row in table.rows]


class _Reader:
    def __init__(self, table: Table, mapping: Mapping) -> None:
        self.headers = table.headers
        self.mapping = mapping
        self.fields = set(mapping)
        self.separators = {
            column: _separators(table, column, mapping)
            for column, field in enumerate(mapping)
            if field in (Field.CREATORS, Field.SUBJECTS)
        }
        # Cells that slip to the right could carry a staff-only value into a public field.
        self.slips_leak = bool(self.fields & _ACCESS_FIELDS) or (
            None in mapping and any(mapping[mapping.index(None) :])
        )

    def read(self, row: Row) -> Record:
        cells: defaultdict[Field | None, dict[int, str]] = defaultdict(dict)
        for column, (field, cell) in enumerate(zip(self.mapping, row.cells, strict=True)):
            if cell and (text := _clean(field, cell)):
                cells[field][column] = text
        problems = [row.damage] if row.damage else []
        values: dict[str, Value] = {
            field.value: _joined(field, list(cells[field].values()))
            for field in _JOINERS
            if field in self.fields
        }
        values |= self._lists(cells)
        if self.fields & _DATE_FIELDS:
            values |= self._dates(cells, problems)
        if self.fields & _ACCESS_FIELDS:
            visibilities = [(self.headers[column], cell) for column, cell in cells[Field.VISIBILITY].items()]
            access = read_access(visibilities, list(cells[Field.EMBARGO].values()))
            values |= {"visibility": access.visibility, "embargo_until": access.embargo_until}
            problems += filter(None, [access.problem])
        if row.damage and self.slips_leak:
            values |= {"visibility": PRIVATE, "embargo_until": ""}
            problems.append(_("The record is private, in case a staff-only value has slipped into view."))
        extra: dict[str, list[str]] = {}
        for column, cell in cells[None].items():
            extra.setdefault(self.headers[column], []).append(cell)
        identifier, parent = (next(iter(cells[key].values()), "") for key in (Field.IDENTIFIER, Field.PARENT))
        files = dict.fromkeys(name for cell in cells[Field.FILE].values() for name in split_files(cell))
        return Record(
            row.line,
            identifier,
            "" if parent == identifier else parent,
            tuple(files),
            values,
            extra,
            problems,
        )

    def _lists(self, cells: dict[Field | None, dict[int, str]]) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for field, split in ((Field.CREATORS, split_creators), (Field.SUBJECTS, _split_subjects)):
            if field in self.fields:
                values[field.value] = distinct(
                    value
                    for column, cell in cells[field].items()
                    for value in split(cell, self.separators[column])
                )
        return values

    def _dates(self, cells: dict[Field | None, dict[int, str]], problems: list[str]) -> dict[str, Value]:
        """The wording and its years. Columns of first and last years overrule those of the wording."""
        wording = "; ".join(distinct(cells[Field.DATE].values()))
        first, last = (" ".join(cells[key].values()) for key in (Field.DATE_EARLIEST, Field.DATE_LATEST))
        start, end = _read_bound(first, problems).earliest, _read_bound(last, problems).latest
        if start is not None and end is not None and start > end:
            problems.append(
                _("The earliest year, {first}, is after the latest, {last}, so neither is used.").format(
                    first=first, last=last
                )
            )
            start = end = None
        worded = read_date(wording)
        if worded is None and start is None and end is None:
            problems.append(_unread(wording))
        earliest, latest = worded or (None, None)
        earliest, latest = earliest if start is None else start, latest if end is None else end
        if earliest is not None and latest is not None and earliest > latest:
            earliest, latest = start, end
        if Field.DATE not in self.fields:
            wording = "–".join(distinct(_year_text(year) for year in (earliest, latest) if year is not None))
        return {"date_text": wording, "earliest": earliest, "latest": latest}


def _separators(table: Table, column: int, mapping: Mapping) -> str:
    cells = [plain_text(cell) for cell in table.sample(column)]
    separators = separators_of(cells)
    if mapping[column] is Field.CREATORS:
        commas = lists_with_commas(cells)
    else:
        # A header is repeated so that each cell can hold one value.
        commas = table.headers.count(table.headers[column]) == 1
    return separators if commas else separators.replace(",", "")


@lru_cache(maxsize=4096)  # Most columns repeat a few values.
def _clean(field: Field | None, cell: str) -> str:
    cell = unguarded(cell)
    if field in (Field.IDENTIFIER, Field.PARENT):
        return one_line(cell)
    if field is Field.FILE:
        return unicodedata.normalize("NFC", cell)
    if field is None:
        return tidy(cell)
    if field in _ACCESS_FIELDS or field in _DATE_FIELDS:
        return one_line(cell)
    return plain_text(cell)


def _joined(field: Field, cells: list[str]) -> str:
    if not cells:
        return ""
    match field:
        case Field.CATEGORY:
            return _path(">".join(cells))
        case Field.PLACE:
            cells = [" / ".join(distinct(split_on(cell, "|"))) for cell in cells]
        case Field.OBJECT_TYPE:
            cells = [kind.removeprefix("dctype:") for cell in cells for kind in split_on(cell, "|;")]
        case Field.NOTICE:
            answers = {True: SENSITIVE_NOTICE, False: ""}
            cells = [cell if (answer := read_answer(cell)) is None else answers[answer] for cell in cells]
    joiner = _JOINERS[field]
    text = joiner.join(distinct(cells))
    return text if "\n" in joiner else " ".join(text.split())


def _split_subjects(cell: str, separators: str) -> list[str]:
    return [_path(subject) for subject in split_values(cell, separators)]


def _path(text: str) -> str:
    return " > ".join(filter(None, (" ".join(step.split()) for step in _PATH_STEP.split(text))))


def _read_bound(cell: str, problems: list[str]) -> Years:
    # In a column of years even a small number is a year, and 0 stands for none.
    years = read_date(f"AD {cell}" if re.fullmatch(r"[1-9]\d?", cell) else cell)
    if years is None:
        problems.append(_unread(cell))
    return years or Years(None, None)


def _unread(wording: str) -> str:
    return _(
        "The date “{wording}” cannot be read, so it has no years. Write it like 1850, c. 1850 or 1850–60."
    ).format(wording=wording)


def _year_text(year: int) -> str:
    return f"{-year} BC" if year < 0 else str(year)
