"""Read the rows of CSV and TSV files."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from gettext import gettext as _
from itertools import islice

from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.headers import count_fields
from gallery.catalogue.rows import MAX_CELL_LENGTH, OPENING_ROWS, Row, holds_words

_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.I)


def read_delimited(data: bytes, encodings: Sequence[str]) -> Iterator[Row]:
    """The rows that hold anything."""
    lines = _decode(data, encodings)
    csv.field_size_limit(MAX_CELL_LENGTH)
    if lines and (declared := _DECLARED_SEPARATOR.fullmatch(lines[0])):
        lines[0] = "\n"
        return _rows(lines, declared[1])
    return _rows(lines, max(_SEPARATORS, key=lambda separator: _fit(lines, separator)))


def _decode(data: bytes, encodings: Sequence[str]) -> list[str]:
    from charset_normalizer import from_bytes

    # This threshold admits short files rich in accents, yet turns down Cyrillic or Greek read as Western.
    match = from_bytes(data, cp_isolation=list(encodings), threshold=0.5).best()
    if match is None or (text := str(match)).count("\0") > len(text) / 20:
        raise CatalogueError(
            _(
                "This is neither a workbook nor text in a known encoding ({names}). "
                "Save it as “CSV UTF-8” or as .xlsx."
            ).format(names=", ".join(encodings))
        )
    # Unlike str.splitlines, this splits at real line ends only.
    return [line.decode() for line in text.strip("\ufeff\0\x1a").encode().splitlines(keepends=True)]


def _fit(lines: list[str], separator: str) -> tuple[int, int, int]:
    """How well a separator suits a file: by the headers that it reveals, then by rows of equal width."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(any, reader), OPENING_ROWS))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    width, agreeing = widths.most_common(1)[0] if widths else (0, 0)
    fields = max(map(count_fields, rows), default=0)
    return fields if fields > 1 else 0, agreeing, width


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error as error:
            if "field limit" in str(error):
                raise CatalogueError(
                    _(
                        "Line {line} has a cell over the limit of {limit:,} characters. "
                        "Shorten it, or close a quotation mark that was left open there."
                    ).format(line=start + 1, limit=MAX_CELL_LENGTH)
                ) from error
            cells = _split_by_hand("".join(lines[start : reader.line_num]), separator, start + 1)
        if holds_words(cells):
            swallowed = reader.line_num > start + 1 and _are_rows(
                lines[start : reader.line_num], separator, cells
            )
            damage = _("A quotation mark seems to be left open, and takes in lines up to {line}.").format(
                line=reader.line_num
            )
            yield Row(start + 1, cells, damage if swallowed else "")


def _split_by_hand(text: str, separator: str, line: int) -> list[str]:
    """Split a row that breaks the quoting rules harmlessly, as in `"Victory" at sea,1805`."""
    between = re.escape(separator)
    cell = re.compile(rf' *+(?:"((?:[^"]|"")*+)" *|([^{between}]*)){between}')
    cells = []
    for quoted, bare in cell.findall(text.rstrip("\r\n") + separator):
        if bare.startswith('"') and (bare.count('"') % 2 or "\n" in bare or "\r" in bare):
            raise CatalogueError(
                _(
                    "Line {line} opens a quotation mark that is not closed, at {text}. "
                    'Close it, and write any quotation mark inside a quoted cell twice ("").'
                ).format(line=line, text=bare[:40].splitlines()[0])
            )
        cells.append(bare or quoted.replace('""', '"'))
    return cells


def _are_rows(lines: list[str], separator: str, cells: list[str]) -> bool:
    """Whether a row's lines are whole rows, joined by a stray quotation mark that a later one closed."""
    separators = lines[0].count(separator)
    return separators >= max(2, len(cells) - 1) and all(line.count(separator) == separators for line in lines)
