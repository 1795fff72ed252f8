"""A table's columns, and what the header of each means there."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from gallery.catalogue.access import hides, is_access_word
from gallery.catalogue.dates import read_date
from gallery.catalogue.fields import Field
from gallery.catalogue.headers import CAPTIONS, NUMBERS, PLACE_PARTS, REGIONS, Name, recognise, simplify
from gallery.catalogue.tables import Table

_MEDIA_TYPE = re.compile(r"(?:image|audio|video|text|application)/|(?:jpe?g|tiff?|png|pdf)$", re.I)
_MEASUREMENT = re.compile(r"\d ?(?:[mc]?m\b|in\b|[x×] ?\d)")
_FILE_SIZE = re.compile(r"\d ?(?:[kmg]i?b|bytes|px|pixels)\b", re.I)


@dataclass(eq=False)
class Column:
    index: int
    header: str
    name: Name | None
    cells: list[str]

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(1 for cell in self.cells if test(cell)) > len(self.cells)

    @property
    def variety(self) -> float:
        return len(set(self.cells)) / max(len(self.cells), 1)

    def names(self, field: Field) -> bool:
        return self.name is not None and self.name.field is field


def columns_of(table: Table) -> list[Column]:
    columns = [
        Column(index, header, recognise(header), table.sample(index))
        for index, header in enumerate(table.headers)
    ]
    for column in columns:
        column.name = _in_context(table, column, columns)
    return columns


def _in_context(table: Table, column: Column, columns: list[Column]) -> Name | None:
    """What a header means, given the cells beneath it and the columns beside it."""
    name = column.name
    neighbours = {simplify(other.header) for other in columns}
    if name is None:
        # Without coordinates, a location is as likely to be a shelf in the store.
        geographic = simplify(column.header) == "location" and {"latitude", "longitude"} <= neighbours
        return Name(Field.PLACE, "location", 0) if geographic else None
    if name.among(CAPTIONS) and any(o.name and o.names(Field.TITLE) and o.name.rank == 0 for o in columns):
        return Name(Field.DESCRIPTION, name.key, 2)
    if name.among("format physicaldescription") and column.mostly(_MEASUREMENT.search):
        return Name(Field.DIMENSIONS, name.key, 2)
    match name.field:
        case Field.MEDIUM:
            fits = not column.mostly(_MEDIA_TYPE.match)
        case Field.DIMENSIONS:
            fits = not column.mostly(_FILE_SIZE.search)
        case Field.FILE:
            fits = name.rank == 0 or column.mostly(lambda cell: re.search(r"\.[a-zA-Z]\w{2,3}$|://", cell))
        case Field.IDENTIFIER:
            fits = not name.among(NUMBERS) or column.variety > 0.5
        case Field.DATE:
            fits = name.rank < 3 or column.mostly(read_date)
        case Field.VISIBILITY:
            # One closed record is enough, so a sample will not do.
            closed = any(map(hides, {row.cells[column.index] for row in table.rows}))
            fits = name.rank == 0 or closed or column.mostly(is_access_word)
        case Field.PLACE:
            fits = not name.among(REGIONS) or not neighbours.isdisjoint(PLACE_PARTS.split())
        case Field.PARENT:
            # In an archival hierarchy the parent is a series, not a work of which this row is a page.
            fits = "levelofdescription" not in neighbours
        case _:
            fits = True
    return name if fits else None
