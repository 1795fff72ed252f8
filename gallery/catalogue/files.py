"""Read the file names in a cell."""

import re
from urllib.parse import unquote

from gallery.catalogue.text import one_line

# Commas and semicolons occur in file names, so they separate only after an extension.
_BETWEEN_FILES = re.compile(r"[|\r\n]|(?:(?<=\.[a-z]\w\w)|(?<=\.[a-z]\w\w\w)) ?[;,]|; ", re.I)
_ADDRESS = re.compile(r"(?:https?|file)://[^/]*/([^?#]*)", re.I)


def split_files(cell: str) -> list[str]:
    """The names or paths in a cell. A web address gives its path; nothing is ever fetched."""
    names = (one_line(name) for name in _BETWEEN_FILES.split(cell))
    paths = (unquote(address[1]) if (address := _ADDRESS.match(name)) else name for name in names)
    return [path for path in paths if path]
