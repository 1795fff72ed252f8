"""Find the years that a cataloguer's wording of a date covers."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gallery.catalogue.date_tokens import is_undated, translate

CIRCA_YEARS = 5
_LAST_YEAR = 2100
_FIRST_YEAR = -3_000_000
_LONGEST_WORDING = 300
# "1895-10" runs into the next century, while "1920-19" is a mistake.
_LONGEST_SHORT_RANGE = 50
_THIRDS = {"early": "1:3", "mid": "2:3", "late": "3:3"}
_FRACTIONS = {"half": 2, "3th": 3, "quarter": 4}
_UNITS = {"century": 100, "millennium": 1000}


class Years(NamedTuple):
    """Both ends are included. Years BC are negative, and an open or unknown end is None."""

    earliest: int | None
    latest: int | None


@dataclass
class _Term:
    """One number and the words about it, such as `circa 1850` or `1:2 19th century`."""

    digits: str
    words: set[str]
    # The "-" or "/" that ties it to the term before, or ",".
    link: str


@lru_cache(maxsize=65_536)
def read_date(text: str) -> Years | None:
    """The years from the first date named to the last, or None if the wording cannot be read.

    >>> read_date("c. 1855"), read_date("1885–86, printed 1920")
    (Years(earliest=1850, latest=1860), Years(earliest=1885, latest=1920))
    """
    if len(text) > _LONGEST_WORDING:
        return None
    if is_undated(text):
        return Years(None, None)
    tokens = translate(text)
    if not tokens or not (terms := _terms(tokens)):
        return None
    _share_words(terms)
    spans: list[tuple[int, int]] = []
    for term in terms:
        span = _span(term, in_range=len(terms) == 2 and terms[1].link == "-")
        if span is None or (term.link == "-" and spans and span[1] < spans[-1][0]):
            return None
        spans.append(span)
    return _cover(terms, spans)


def _terms(tokens: list[str]) -> list[_Term]:
    """Group tokens by their numbers. Gives nothing if they do not fall into groups."""
    text = re.sub(r"\b([1-4]|last)(?:th)? (half|3th|quarter)\b", _part, " ".join(tokens))
    terms: list[_Term] = []
    term = _Term("", set(), ",")
    for token in text.split():
        if token in ",-/":
            if term.digits:
                terms.append(term)
                term = _Term("", set(), token)
            elif token != "," and not term.words:
                term.link = token
        elif number := re.fullmatch(r"(\d+)(th)?", token):
            if term.digits:
                if len(term.digits) != 4 or len(token) != 4:
                    return []
                terms.append(term)
                term = _Term("", set(), ",")
            term.digits = number[1]
            term.words.update(filter(None, [number[2]]))
        else:
            # The Italian "metà" is both a half and the middle.
            term.words.add(_THIRDS.get("mid" if token == "half" else token, token))
    # Words after the last number belong to it, and a closing "circa" to the whole: "1875-90 (circa)".
    for each in terms:
        each.words |= term.words if each is terms[-1] else term.words & {"circa"}
    return terms


def _part(match: re.Match[str]) -> str:
    parts = _FRACTIONS[match[2]]
    return f"{parts if match[1] == 'last' else match[1]}:{parts}"


def _share_words(terms: list[_Term]) -> None:
    """Give both ends of a range the words written once: "17th-18th century", "c. 500-450 BC"."""
    pairs = [(first, second) for first, second in pairwise(terms) if second.link != ","]
    for first, second in reversed(pairs):
        if "ad" not in first.words:
            first.words |= second.words & {"bc"}
        if len(first.digits) <= 2:
            first.words |= second.words & _UNITS.keys()
    for first, second in pairs:
        second.words |= first.words & {"circa"}
        if not second.words & {"th", "ad", "bc", *_UNITS}:
            second.digits = _written_out(second.digits, first.digits)
        if "th" in second.words:
            second.words |= first.words & _UNITS.keys()


def _written_out(end: str, start: str) -> str:
    """The full end of a range such as "1885-86" or "1898-02"."""
    if len(end) >= len(start):
        return end
    year = int(start[: -len(end)] + end)
    if year < int(start) and year + 10 ** len(end) - int(start) <= _LONGEST_SHORT_RANGE:
        year += 10 ** len(end)
    return str(year) if year >= int(start) else end


def _span(term: _Term, *, in_range: bool) -> tuple[int, int] | None:
    number, words = int(term.digits), term.words
    if number == 0 or words & {"quarter", "last"}:
        return None
    if units := words & _UNITS.keys():
        length = max(_UNITS[unit] for unit in units)
        first = -number * length if "bc" in words else (number - 1) * length
    elif "th" in words:
        return None
    elif number < 100 and not words & {"ad", "bc"} and ("s" in words or not (in_range and number > 31)):
        return None  # A day, or a year without its century.
    else:
        length = 1
        if "s" in words:
            if number % 10:
                return None
            length = 100 if number % 100 == 0 and number != 2000 else 10
        first = -number - length + 1 if "bc" in words else number
    if not _FIRST_YEAR <= first <= _LAST_YEAR:
        return None
    parts = [tuple(map(int, word.split(":"))) for word in words if ":" in word] or [(1, 1)]
    if any(part > whole for part, whole in parts):
        return None
    start = min(length * (part - 1) // whole for part, whole in parts)
    end = max(-(-length * part // whole) for part, whole in parts) - 1
    return first + start or 1, first + end


def _cover(terms: list[_Term], spans: list[tuple[int, int]]) -> Years:
    starts, ends = [], []
    for term, (start, end) in zip(terms, spans, strict=True):
        margin = CIRCA_YEARS if "circa" in term.words else 0
        starts.append((start - margin, "before" in term.words))
        ends.append((end + margin, "after" in term.words))
    (earliest, open_start), (latest, open_end) = min(starts), max(ends)
    return Years(None if open_start else earliest, None if open_end else latest)
