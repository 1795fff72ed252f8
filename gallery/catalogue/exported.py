"""Read a catalogue that a portal exported. It is known by its column of addresses, and taken literally."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from gettext import gettext

from gallery.catalogue.access import PRIVATE, read_access, read_answer
from gallery.catalogue.dates import read_date
from gallery.catalogue.fields import Field
from gallery.catalogue.headers import recognise, simplify
from gallery.catalogue.mapping import Mapping
from gallery.catalogue.notation import ROOT, STEP, VALUE, joined, parted
from gallery.catalogue.records import Address, Record, Value
from gallery.catalogue.tables import Table
from gallery.catalogue.text import one_line
from gallery.catalogue.writing import unguarded

TEXTS = {
    Field.TITLE: "title",
    Field.DATE: "date_text",
    Field.DESCRIPTION: "description",
    Field.OBJECT_TYPE: "object_type",
    Field.MEDIUM: "medium",
    Field.DIMENSIONS: "dimensions",
    Field.PLACE: "place",
    Field.CREDIT_LINE: "credit_line",
    Field.RIGHTS: "rights",
    Field.NOTICE: "notice",
}
YEARS = {Field.DATE_EARLIEST: "earliest", Field.DATE_LATEST: "latest"}
DOWNLOADABLE, SIZE_CAP, PAGES = "Downloadable", "Largest public size", "Pages shown"
STAFF_ONLY, PUBLISHED = "Staff only: ", "Published: "

_OWN_HEADERS = {simplify(field.label): field for field in Field}
_OWN_HEADERS |= dict.fromkeys(map(simplify, (DOWNLOADABLE, SIZE_CAP, PAGES)), Field.SETTING)
_ADDRESS = re.compile(r"/items/([\w-]{1,80})#([0-9a-f]{1,14})", re.ASCII)
_PAGE = re.compile(r"(.+), page ([0-9]{1,6})", re.S)
_NUMBER = re.compile(r"(-?[0-9]{1,9}|-?[0-9]{1,3}(?:[,. ][0-9]{3}){1,2})(?:[.,]00?)?")

Cells = Iterable[tuple[str, Field | None, str]]
"""Each with its header and its field."""


def address_cell(address: Address) -> str:
    """In this form no spreadsheet takes an address such as 007 or 1-2 for a number or a day."""
    return f"/items/{address.slug}#{address.added:x}"


def page_name(file: str, page: int) -> str:
    return f"{file}, page {page + 1}"


def mapping_of(headers: list[str]) -> Mapping | None:
    """None unless these are the headers of an export."""
    mapping = [field_of(header) for header in headers]
    return mapping if Field.ADDRESS in mapping else None


@lru_cache(maxsize=4096)
def field_of(header: str) -> Field | None:
    if other_field(header) != header:
        return Field.SETTING if header.casefold().startswith(PUBLISHED.casefold()) else None
    # A column that someone has added counts only under a name that leaves no doubt.
    name = recognise(header)
    return _OWN_HEADERS.get(simplify(header)) or (name.field if name and name.rank == 0 else None)


def other_field(header: str) -> str:
    return re.sub(f"^(?:{STAFF_ONLY}|{PUBLISHED})", "", header, flags=re.I)


def other_fields(headers: list[str], mapping: Mapping) -> dict[str, bool]:
    """The names of the other fields, and whether each is published."""
    return {
        other_field(header): field is not None
        for header, field in zip(headers, mapping, strict=True)
        if _is_other(header, field)
    }


def read_exported(table: Table, mapping: Mapping) -> list[Record]:
    records, seen = [], set()
    for row in table.rows:
        cells = zip(table.headers, mapping, map(unguarded, row.cells), strict=True)
        record = read_cells(row.line, cells)
        if row.damage:
            record.values.update(visibility=PRIVATE, embargo_until="")
            record.problems.append(
                gettext("{damage} The record is private, in case a value has slipped.").format(
                    damage=row.damage
                )
            )
        if record.address in seen:
            record.problems.append(
                gettext("An earlier row has the same address, so this one is read as a copy.")
            )
            record = replace(record, address=None)
        if record.address:
            seen.add(record.address)
        elif all(record.values.get(name) is None for name in YEARS.values()):
            record.values.update(years_of(record))
        records.append(record)
    return records


def years_of(record: Record) -> dict[str, Value]:
    """The years that the wording of its date gives, if it has a column for that."""
    if "date_text" not in record.values:
        return {}
    if (years := read_date(wording := str(record.values["date_text"]))) is None:
        record.problems.append(
            gettext("The date “{wording}” cannot be read, so it has no years.").format(wording=wording)
        )
    return dict(zip(YEARS.values(), years or (None, None), strict=True))


def read_cells(line: int, cells: Cells) -> Record:
    texts: defaultdict[Field | str, list[str]] = defaultdict(list)
    extra: dict[str, list[str]] = {}
    visibilities = []
    for header, field, cell in cells:
        text = _literal(cell)
        if field is None or _is_other(header, field):
            if text:
                extra.setdefault(other_field(header), []).extend(parted(text, VALUE))
            continue
        texts[simplify(header) if field is Field.SETTING else field] += [text] if text else []
        if text and field is Field.VISIBILITY:
            visibilities.append((header, one_line(text)))

    def listed(key: Field | str) -> list[str]:
        return [value for text in texts.get(key, []) for value in parted(text, VALUE)]

    problems: list[str] = []
    values: dict[str, Value] = {name: "\n".join(texts[key]) for key, name in TEXTS.items() if key in texts}
    for key, name in [*YEARS.items(), (simplify(SIZE_CAP), "size_cap")]:
        if key in texts:
            values |= _number(name, one_line(" ".join(texts[key])), problems)
    if simplify(DOWNLOADABLE) in texts:
        values["downloadable"] = bool(read_answer(" ".join(texts[simplify(DOWNLOADABLE)])))
    if Field.CREATORS in texts:
        values["creators"] = listed(Field.CREATORS)
    if Field.SUBJECTS in texts:
        values["subjects"] = [path for text in listed(Field.SUBJECTS) if (path := _subject_path(text))]
    if Field.CATEGORY in texts:
        values["category"] = _path(f" {STEP} ".join(texts[Field.CATEGORY]))
    if Field.VISIBILITY in texts or texts.get(Field.EMBARGO):
        values |= _access(visibilities, texts.get(Field.EMBARGO, []), problems)
    pages = [found for name in listed(simplify(PAGES)) if (found := _PAGE.fullmatch(name))]
    return Record(
        line,
        identifier=next(iter(texts[Field.IDENTIFIER]), ""),
        parent=next(iter(texts[Field.PARENT]), ""),
        files=tuple(dict.fromkeys(listed(Field.FILE))),
        values=values,
        extra=extra,
        problems=problems,
        address=_address(" ".join(texts[Field.ADDRESS]), problems),
        pages=tuple((found[1], int(found[2]) - 1) for found in pages),
    )


def _is_other(header: str, field: Field | None) -> bool:
    return field is None or (field is Field.SETTING and other_field(header) != header)


def _literal(cell: str) -> str:
    """Only what saving a file may change by itself is evened out: line ends, accents and outer spaces."""
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", cell).replace("\0", "")).strip()


def _address(text: str, problems: list[str]) -> Address | None:
    if found := _ADDRESS.fullmatch(one_line(text).lower()):
        return Address(found[1], int(found[2], 16))
    if text:
        problems.append(
            gettext("“{text}” is not an address as an export writes it, so it is not used.").format(text=text)
        )
    return None


def _number(name: str, text: str, problems: list[str]) -> dict[str, Value]:
    if not text:
        return {name: None}
    if found := _NUMBER.fullmatch(text.replace("−", "-")):
        number = int(re.sub("[,. ]", "", found[1]))
        if name != "size_cap" or number > 0:
            return {name: number}
    problems.append(
        gettext("“{text}” is not a year or a number of pixels, so it is not used.").format(text=text)
    )
    return {}


def _path(text: str) -> str:
    return joined(parted(text, STEP), STEP)


def _subject_path(text: str) -> str:
    path = _path(text)
    return ROOT + path if path and text.startswith(ROOT) else path


def _access(
    visibilities: list[tuple[str, str]], embargoes: list[str], problems: list[str]
) -> dict[str, Value]:
    access = read_access(visibilities, embargoes)
    problems += filter(None, [access.problem])
    is_draft = {cell.lower() for _, cell in visibilities} == {"draft"}
    # Every exported row says who may see it, so a blank is no consent.
    visibility = "draft" if is_draft else access.visibility or PRIVATE
    return {"visibility": visibility, "embargo_until": access.embargo_until}
