"""A catalogue's rows, and the limits on how much of them is read."""

from typing import NamedTuple

MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_CELLS = 50_000_000
MAX_COLUMNS = 1_000
MAX_CELL_LENGTH = 1_000_000
# The header is looked for in this many rows.
OPENING_ROWS = 30


class Row(NamedTuple):
    """`line` is where the row starts: the line in a text editor, or the row number in a workbook."""

    line: int
    cells: list[str]
    # Why the cells may not be under their own headers.
    damage: str = ""
