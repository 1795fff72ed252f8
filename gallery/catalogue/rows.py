"""A catalogue's rows, and the limits on how much of them is read."""

from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple

from gallery.catalogue.errors import CatalogueError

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


def holds_words(cells: list[str]) -> bool:
    """False for an empty row, or one that is only ruled with dashes."""
    return any(map(str.isalnum, "".join(cells)))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise CatalogueError(
                _("The file is over the limit of {limit} MB. Split it.").format(limit=limit // 10**6)
            )
        return path.read_bytes()
    except OSError as error:
        raise CatalogueError(
            _("{path} cannot be read: {reason}.").format(path=path, reason=error.strerror)
        ) from error
