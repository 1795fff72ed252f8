"""Split cells that hold several values."""

import re
from collections.abc import Iterable

# From the least likely to be part of a value to the most.
_SEPARATORS = "|;,"
_BRACKETED = r"\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^\[\]]*\]"
_PIECE = re.compile(rf'{_BRACKETED}|"[^"\n]*"|[^|;,\n(\["]+|.', re.S)
_QUOTED = r"""(?:'[^']*'|"[^"]*")"""
_QUOTED_LIST = re.compile(rf"\[(?:{_QUOTED},? ?)*\]")


def split_on(text: str, separators: str) -> list[str]:
    """The non-empty parts between separators, not counting those in brackets or quotation marks."""
    parts = [""]
    for piece in _PIECE.findall(text):
        if len(piece) == 1 and piece in separators:
            parts.append("")
        else:
            parts[-1] += piece
    return [stripped for part in parts if (stripped := part.strip())]


def split_values(cell: str, separators: str) -> list[str]:
    """The values in a cell, without quotation marks round them. Scripts write lists as ['a', 'b']."""
    if _QUOTED_LIST.fullmatch(cell):
        return [quoted[1:-1] for quoted in re.findall(_QUOTED, cell)]
    return [part[1:-1] if re.fullmatch(r'"[^"]*"', part) else part for part in split_on(cell, separators)]


def separators_of(cells: list[str]) -> str:
    """What separates a column's values: the strongest separator in regular use, and any stronger."""
    counts = [sum(len(split_on(cell, separator)) > 1 for cell in cells) for separator in _SEPARATORS]
    if not any(counts):
        return "\n|;"
    usual = next(index for index, count in enumerate(counts) if 10 * count >= max(counts))
    return "\n" + _SEPARATORS[: usual + 1]


def distinct(values: Iterable[str]) -> list[str]:
    """The non-empty values in order, each in its first spelling."""
    spellings: dict[str, str] = {}
    for value in filter(None, values):
        spellings.setdefault(value.casefold(), value)
    return list(spellings.values())
