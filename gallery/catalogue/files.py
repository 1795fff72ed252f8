"""Read the file names in a cell."""

import re
from urllib.parse import unquote

PICTURE_NAME = re.compile(r"\.(?:jpe?g|png|tiff?|gif|webp|jp2|avif|heic|heif|bmp)$", re.I)
_EXTENSION = r"\.[a-z]\w{2,3}"
_SEPARATOR_OR_SCHEME = re.compile(r"[|;,:\r\n]")
_ADDRESS = re.compile(r"(?:https?|file)://[^/]*/([^?#]*)", re.I)


def split_files(cell: str) -> list[str]:
    """The names or paths in a cell. A web address gives its path; nothing is ever fetched."""
    if not _SEPARATOR_OR_SCHEME.search(cell):
        return [cell.strip()] if cell.strip() else []
    # Commas and semicolons occur in file names, so where there are extensions they separate only after one.
    marked = re.sub(rf"({_EXTENSION}) ?[;,]", r"\1|", cell, flags=re.I)
    between = r"[|\r\n]" if re.search(rf"{_EXTENSION}\b", cell, re.I) else r"[|;\r\n]"
    names = (name.strip() for name in re.split(between, marked))
    paths = (unquote(address[1]) if (address := _ADDRESS.match(name)) else name for name in names)
    return [path for path in paths if path]
