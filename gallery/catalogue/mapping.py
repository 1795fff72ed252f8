"""Work out which field each column holds, from its header and its cells."""

import re
from collections.abc import Callable
from gettext import gettext as _

from gallery.catalogue.access import hides, is_access_word, read_answer, yes_hides
from gallery.catalogue.columns import Column, columns_of
from gallery.catalogue.dates import read_date
from gallery.catalogue.fields import Field
from gallery.catalogue.files import PICTURE_NAME, split_files
from gallery.catalogue.headers import recognise, simplify
from gallery.catalogue.tables import Table

# One entry for each column. None keeps the column as an extra, for staff only.
Mapping = list[Field | None]

# Fields that take every column that names them, and fields that can take only one.
_GATHERING = {Field.SUBJECTS, Field.RIGHTS, Field.VISIBILITY, Field.EMBARGO, Field.NOTICE}
_SINGLE = {Field.IDENTIFIER, Field.PARENT, Field.DATE_EARLIEST, Field.DATE_LATEST}
# Fields whose equally telling names add up: material and technique, town and country, front and back.
_ADDITIVE = {Field.MEDIUM, Field.PLACE, Field.CATEGORY, Field.FILE}
_SMALL_COPY = re.compile("thumb|small|preview")
_YEARS_APART = 15


def guess_mapping(
    table: Table, names_picture: Callable[[str], bool] | None = None, least_matches: int = 1
) -> Mapping:
    """The field of each column. Choices that could have gone another way are added to `table.notes`.

    `names_picture` tells whether a value names one of the pictures being imported. A column whose header
    says nothing of files must name `least_matches` of them to be taken for the files.
    """
    columns = columns_of(table)
    notes: list[str] = []
    chosen = {field: _choose(field, columns, notes) for field in Field}
    chosen[Field.IDENTIFIER], chosen[Field.PARENT] = _identity(table, columns, chosen[Field.PARENT])
    chosen[Field.FILE] = _files(table, columns, chosen, names_picture, least_matches)
    for end, field in enumerate([Field.DATE_EARLIEST, Field.DATE_LATEST]):
        for column in chosen[field]:
            if chosen[Field.DATE] and not _agrees_with_date(table, column, chosen[Field.DATE][0], end):
                notes.append(
                    _("“{header}” does not follow the works' dates, so it is not used.").format(
                        header=column.header
                    )
                )
                chosen[field] = []
    fields = {column: field for field, taken in chosen.items() for column in taken}
    notes += _remarks(table, columns, fields)
    table.notes.extend(note for note in notes if note not in table.notes)
    return [fields.get(column) for column in columns]


def _choose(field: Field, columns: list[Column], notes: list[str]) -> list[Column]:
    """The column with the most telling name and then the most varied cells, with any that go with it."""
    rivals = {column: column.name for column in columns if column.name and column.names(field)}
    if not rivals or field in _GATHERING:
        return list(rivals)
    fullest = max(len(column.cells) for column in rivals)

    def standing(column: Column) -> tuple[bool, int]:
        return 10 * len(column.cells) >= fullest, -rivals[column].rank

    best = max(
        rivals, key=lambda column: (standing(column), len(column.cells) >= 0.8 * fullest, column.variety)
    )
    if field in _SINGLE:
        return [best]
    if field in _ADDITIVE:
        return [column for column in rivals if rivals[column].rank == rivals[best].rank]
    taken = [column for column in rivals if simplify(column.header) == simplify(best.header)]
    notes += [
        _("“{header}” and “{other}” could both be the {label}. “{other}” is used, as {reason}.").format(
            header=column.header,
            other=best.header,
            label=field.label.lower(),
            reason=_advantage(best, column),
        )
        for column in rivals
        if column not in taken and column.cells and standing(column) == standing(best)
    ]
    return taken


def _advantage(winner: Column, loser: Column) -> str:
    if winner.variety > loser.variety:
        return _("it has more different values")
    return _("it is fuller") if len(winner.cells) > len(loser.cells) else _("it comes first")


def _identity(
    table: Table, columns: list[Column], parents: list[Column]
) -> tuple[list[Column], list[Column]]:
    """The identifier, and the column that refers to other rows by it."""
    rivals = {column: column.name for column in columns if column.name and column.names(Field.IDENTIFIER)}
    if not rivals:
        return [], []
    fullest = max(len(column.cells) for column in rivals)
    variety = max(len(set(column.cells)) for column in rivals)
    best = max(
        rivals,
        key=lambda column: (
            any(_refers_to(table, parent, column) for parent in parents),
            len(column.cells) >= 0.9 * fullest and 2 * len(set(column.cells)) > variety,
            -rivals[column].rank,
            len(set(column.cells)),
        ),
    )
    # Omeka ties media to their item by a second identifier column, which the items leave empty.
    partial = [column for column in rivals if len(column.cells) < len(best.cells)]
    return [best], parents or [column for column in partial if _refers_to(table, column, best)][:1]


def _refers_to(table: Table, source: Column, target: Column) -> bool:
    """Whether one column's cells are found in other rows of another."""
    known = {row.cells[target.index].strip() for row in table.rows if not row.cells[source.index].strip()}
    return source.mostly(known.__contains__)


def _files(
    table: Table,
    columns: list[Column],
    chosen: dict[Field, list[Column]],
    names_picture: Callable[[str], bool] | None,
    least_matches: int,
) -> list[Column]:
    """The columns that name the pictures, or none if the identifier does."""
    named, identifier = chosen[Field.FILE], chosen[Field.IDENTIFIER]
    spare = [column for column in columns if not any(column in taken for taken in chosen.values())]
    if names_picture:

        def found(cell: str) -> bool:
            return any(map(names_picture, split_files(cell)))

        def hits(column: Column) -> int:
            # The pictures may be a few among many records, so likely columns are read in full.
            likely = column.names(Field.FILE) or column.names(Field.IDENTIFIER)
            if likely:
                return sum(map(found, {row.cells[column.index] for row in table.rows}))
            return sum(map(found, set(column.cells))) if column.mostly(found) else 0

        counts = {column: hits(column) for column in named + identifier + spare}
        if any(counts[column] for column in named):
            return named
        # Vague names such as "Front" and "Back", with no extensions in their cells.
        if vague := [
            c for c in spare if counts[c] and (name := recognise(c.header)) and name.field is Field.FILE
        ]:
            return vague
        best = max(counts, key=counts.__getitem__, default=None)
        if best and counts[best] >= least_matches:
            return [] if best in identifier else [best]
    pictures = [column for column in spare if column.mostly(_looks_like_picture)]
    return named or sorted(pictures, key=lambda column: bool(_SMALL_COPY.search(column.header.lower())))[:1]


def _looks_like_picture(cell: str) -> bool:
    return any(map(PICTURE_NAME.search, split_files(cell)))


def _agrees_with_date(table: Table, bound: Column, date: Column, end: int) -> bool:
    """Whether a column of first or last years is about the work, and not the life of its maker."""
    gaps = []
    for row in table.sample_rows:
        given, worded = read_date(row.cells[bound.index]), read_date(row.cells[date.index])
        if given and worded and (year := given[end]) is not None and (expected := worded[end]) is not None:
            gaps.append(abs(year - expected))
    return 4 * sum(gap > _YEARS_APART for gap in gaps) <= len(gaps)


def _remarks(table: Table, columns: list[Column], fields: dict[Column, Field]) -> list[str]:
    notes = []
    used = {field: column for column, field in fields.items()}
    for column in columns:
        if column not in fields and column.cells and column.names(Field.IDENTIFIER):
            notes.append(
                _(
                    "“{header}” could also be the identifier. "
                    "“{other}” is used, as the fuller or more usual one."
                ).format(header=column.header, other=used[Field.IDENTIFIER].header)
            )
        elif column not in fields and simplify(column.header) == "location":
            notes.append(
                _("“{header}” may be a place in the store, so it is kept for staff only.").format(
                    header=column.header
                )
            )
        elif column not in fields and column.mostly(is_access_word) and any(map(hides, column.cells)):
            notes.append(
                _("“{header}” hides nothing. If it should, name it “Visibility”.").format(
                    header=column.header
                )
            )
        elif fields.get(column) is Field.VISIBILITY and not yes_hides(column.header):
            ticks = column.mostly(read_answer) and not any(
                read_answer(cell) is False for cell in column.cells
            )
            if ticks and any(not row.cells[column.index].strip() for row in table.rows):
                notes.append(
                    _("An empty cell under “{header}” does not hide a record. Write “no” for that.").format(
                        header=column.header
                    )
                )
    return notes
