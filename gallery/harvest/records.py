"""Reads a manifest's description as a catalogue of one row."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from gallery.catalogue.fields import ORIGIN_FIELD, Field
from gallery.catalogue.headers import NUMBERS, recognise
from gallery.catalogue.licences import named_by
from gallery.catalogue.mapping import guess_mapping
from gallery.catalogue.records import Record, read_records
from gallery.catalogue.rows import MAX_COLUMNS, Row
from gallery.catalogue.tables import Table
from gallery.catalogue.text import one_line
from gallery.harvest.nodes import Node

# A stranger's document does not decide who sees an item, or which files and records belong to it.
NOT_FOR_MANIFESTS = {Field.FILE, Field.PARENT, Field.VISIBILITY, Field.EMBARGO}
NEVER_HTML = {None, Field.IDENTIFIER, Field.DATE, Field.DATE_EARLIEST, Field.DATE_LATEST}
LINK = re.compile(r"""href=["']([^"']+)""")
LIFE_BELOW_NAME = re.compile(r"\n(?=.*\d{3})([^\n()]+)$", re.M)


class Column(NamedTuple):
    header: str
    text: str
    field: Field | None


def record_of(manifest: Node, address: str, collections: Sequence[str], line: int) -> Record:
    """`collections` are the names of those that lead to the manifest, from the top down."""
    columns = _preferring(_metadata(manifest), Field.TITLE, manifest.texts("label"))
    columns = _preferring(columns, Field.CATEGORY, collections)
    columns = [*_properties(manifest, columns), *columns, Column(ORIGIN_FIELD, address, None)]
    table = Table([column.header for column in columns], [Row(line, list(map(_cell, columns)))])
    record = read_records(table, [column.field for column in columns])[0]
    if rights := record.values.get("rights"):
        record.values["rights"] = _without_echoes(str(rights))
    return record


def _metadata(manifest: Node) -> list[Column]:
    """A column for each value. Manifests are mapped one by one, as those of a collection may differ."""
    pairs = [
        (one_line(" ".join(entry.texts("label")))[:200] or "Note", text)
        for entry in manifest.nodes("metadata")
        for text in entry.texts("value")
    ][:MAX_COLUMNS]
    mapping = guess_mapping(Table([header for header, _ in pairs], [Row(1, [text for _, text in pairs])]))
    return [
        Column(header, text, None if field in NOT_FOR_MANIFESTS or _is_count(header) else field)
        for (header, text), field in zip(pairs, mapping, strict=True)
    ]


def _is_count(header: str) -> bool:
    """A bare "Number" is that of an issue or a plate, and identifies nothing."""
    return (name := recognise(header)) is not None and name.among(NUMBERS)


def _preferring(columns: list[Column], field: Field, texts: Sequence[str]) -> list[Column]:
    """Fill a field with these texts, unless the metadata has it under its plainest name."""
    names = (recognise(column.header) for column in columns if column.field is field)
    if not texts or any(name and name.rank == 0 for name in names):
        return columns
    others = [column._replace(field=None) if column.field is field else column for column in columns]
    return [*(Column(field.label, text, field) for text in texts), *others]


def _properties(manifest: Node, metadata: list[Column]) -> list[Column]:
    """What the manifest says outside its metadata, less any repeat of the warnings and rights in that."""
    statements = [
        text for statement in manifest.nodes("requiredStatement") for text in statement.texts("value")
    ]
    licences = [licence.id for licence in manifest.nodes("rights", "license")]
    is_dated = any(column.field is Field.DATE for column in metadata)
    stated = {
        Field.DESCRIPTION: manifest.texts("summary", "description"),
        Field.CREDIT_LINE: manifest.texts("attribution") + statements,
        Field.RIGHTS: [address for text in licences for address in LINK.findall(text) or [text]],
        Field.DATE: [] if is_dated else [_day_of(moment) for moment in manifest.strings("navDate")],
    }
    known = {column.text for column in metadata if column.field in (Field.NOTICE, Field.RIGHTS)}
    return [
        Column(field.label, text, field) for field in stated for text in stated[field] if text not in known
    ]


def _day_of(moment: str) -> str:
    """The property demands a day, so the first of January stands for its year."""
    return moment.partition("T")[0].removesuffix("-01-01")


def _cell(column: Column) -> str:
    """The text is plain already, and must survive the catalogue's own stripping of HTML."""
    text = LIFE_BELOW_NAME.sub(r" (\1)", column.text) if column.field is Field.CREATORS else column.text
    return text if column.field in NEVER_HTML else html.escape(text, quote=False)


def _without_echoes(rights: str) -> str:
    """A licence is often given twice: by its address, and by its name."""
    lines: dict[object, str] = {}
    for number, line in enumerate(rights.splitlines()):
        lines.setdefault(named_by(line) or number, line)
    return "\n".join(lines.values())
