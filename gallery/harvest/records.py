"""Reads a manifest's description as a catalogue of one row."""

import re
from collections.abc import Sequence

from gallery.catalogue.fields import Field
from gallery.catalogue.headers import NUMBERS, recognise
from gallery.catalogue.mapping import guess_mapping
from gallery.catalogue.records import Record, read_records
from gallery.catalogue.rows import MAX_COLUMNS, Row
from gallery.catalogue.tables import Table
from gallery.catalogue.text import one_line
from gallery.harvest.nodes import Node

ORIGIN_FIELD = "IIIF manifest"
# A stranger's document does not decide who sees an item, or which files and records belong to it.
NOT_FOR_MANIFESTS = {Field.FILE, Field.PARENT, Field.VISIBILITY, Field.EMBARGO}
LINK = re.compile(r"""href=["']([^"']+)""")
LIFE_BELOW_NAME = re.compile(r"\n([^\n()]*\d{3}[^\n()]*)$", re.M)

Column = tuple[str, str, Field | None]
"""A header, its one cell, and the field that it holds."""


def record_of(manifest: Node, address: str, collections: Sequence[str], line: int) -> Record:
    """`collections` are the names of those that lead to the manifest, from the top down."""
    columns = _metadata(manifest)
    columns = _preferring(columns, Field.TITLE, manifest.texts("label"))
    columns = _preferring(columns, Field.CATEGORY, collections)
    stated = {
        Field.DESCRIPTION: manifest.texts("summary", "description"),
        Field.RIGHTS: _rights(manifest),
        Field.CREDIT_LINE: manifest.texts("attribution")
        + [text for statement in manifest.nodes("requiredStatement") for text in statement.texts("value")],
    }
    if not any(field is Field.DATE for _, _, field in columns):
        stated[Field.DATE] = [moment.partition("T")[0] for moment in manifest.strings("navDate")]
    columns = [*((field.label, text, field) for field in stated for text in stated[field]), *columns]
    columns.append((ORIGIN_FIELD, address, None))
    cells = [
        LIFE_BELOW_NAME.sub(r" (\1)", cell) if field is Field.CREATORS else cell for _, cell, field in columns
    ]
    table = Table([header for header, _, _ in columns], [Row(line, cells)])
    return read_records(table, [field for _, _, field in columns])[0]


def _metadata(manifest: Node) -> list[Column]:
    """A column for each value. Manifests are mapped one by one, as those of a collection may differ."""
    pairs = [
        (one_line(" ".join(entry.texts("label")))[:200] or "Note", text)
        for entry in manifest.nodes("metadata")
        for text in entry.texts("value")
    ][:MAX_COLUMNS]
    mapping = guess_mapping(Table([header for header, _ in pairs], [Row(1, [text for _, text in pairs])]))
    return [
        (header, text, None if field in NOT_FOR_MANIFESTS or _is_count(header) else field)
        for (header, text), field in zip(pairs, mapping, strict=True)
    ]


def _is_count(header: str) -> bool:
    """A bare "Number" is that of an issue or a plate, and identifies nothing."""
    return (name := recognise(header)) is not None and name.among(NUMBERS)


def _preferring(columns: list[Column], wanted: Field, texts: Sequence[str]) -> list[Column]:
    """Fill a field with these texts, unless the metadata has it under its plainest name."""
    names = (recognise(header) for header, _, field in columns if field is wanted)
    if not texts or any(name and name.rank == 0 for name in names):
        return columns
    others = [(header, cell, None if field is wanted else field) for header, cell, field in columns]
    return [*((wanted.label, text, wanted) for text in texts), *others]


def _rights(manifest: Node) -> list[str]:
    """The addresses of licences, which some write as HTML links."""
    given = (licence.id for licence in manifest.nodes("rights", "license"))
    return [address for text in given for address in LINK.findall(text) or [text]]
