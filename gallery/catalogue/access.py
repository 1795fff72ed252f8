"""Read who may see a record. Whatever is in doubt is private."""

import datetime as dt
import re
from functools import lru_cache
from gettext import gettext as _
from typing import NamedTuple

from gallery.catalogue.date_tokens import TIME_OF_DAY
from gallery.catalogue.date_words import MONTHS
from gallery.catalogue.headers import HIDING, RESTRICTIONS, header_words, simplify
from gallery.catalogue.text import fold, one_line

PUBLIC, EMBARGOED, PRIVATE = "public", "embargoed", "private"
_BY_STRICTNESS = ["", PUBLIC, EMBARGOED, PRIVATE]

_YES = "yes|y|true|t|1|1.0|x|✓|✔|ja|j|oui|si|sim|wahr|vrai|waar|verdadero|vero|sant"
_NO = "no|n|false|f|0|0.0|none|nein|non|nee|nej|nei|falsch|faux|onwaar|falso|falskt"
_OPEN = (
    "public|published|publish|open|open access|visible|online|live|unrestricted|no restrictions|offentlich|"
    "oeffentlich|frei|publique|publie|libre|openbaar|publiek|publico|pubblico|offentlig|publik|oppen"
)
_CLOSED = f"{HIDING.replace(' ', '|')}|staff|staff only|withdrawn|not public|do not publish|embargo"
_ANSWERS = dict.fromkeys(_YES.split("|"), True) | dict.fromkeys(_NO.split("|"), False)
_STATES = (
    dict.fromkeys(_OPEN.split("|"), PUBLIC)
    | dict.fromkeys(_CLOSED.split("|"), PRIVATE)
    | dict.fromkeys(["embargo", "embargoed"], EMBARGOED)
)
_UNTIL = re.compile(r"(?:embargo(?:ed)?|closed|private|restricted)(?: until| till| to|:)? (.*\d.*)")
_MENTIONS_CLOSURE = re.compile(rf"(?:{_CLOSED})\b")


class Access(NamedTuple):
    visibility: str
    embargo_until: str = ""
    problem: str = ""


def read_answer(cell: str) -> bool | None:
    """Yes, no, or None for anything else."""
    return _ANSWERS.get(_words(cell))


def is_access_word(cell: str) -> bool:
    return _words(cell) in _ANSWERS or _words(cell) in _STATES


@lru_cache(maxsize=256)
def yes_hides(header: str) -> bool:
    """Whether a header asks the opposite of "Public?", as "Restricted" and "Not for the web" do."""
    if simplify(header) == "publicprivate":
        return False
    words = {*header_words(header).split(), simplify(header).removesuffix("s")}
    return not words.isdisjoint(f"not {HIDING} {RESTRICTIONS}".split())


def hides(cell: str) -> bool:
    """Whether a cell says in so many words that its record is not for the public."""
    return _MENTIONS_CLOSURE.match(_words(cell)) is not None


def read_access(visibilities: list[tuple[str, str]], embargoes: list[str]) -> Access:
    """The strictest of a row's non-empty visibility cells, given with their headers, and embargo dates."""
    found = [_read_visibility(header, cell) for header, cell in visibilities]
    found += [_read_embargo(cell) for cell in embargoes if read_answer(cell) is not False]
    access = max(
        found,
        key=lambda access: (_BY_STRICTNESS.index(access.visibility), access.embargo_until, access.problem),
        default=Access(""),
    )
    if access.visibility == EMBARGOED and not access.embargo_until:
        return Access(PRIVATE, problem=_("The embargo has no date, so the record is private."))
    return access


def _words(cell: str) -> str:
    return fold(one_line(cell)).rstrip(".")


def _read_visibility(header: str, cell: str) -> Access:
    words = _words(cell)
    if words in _ANSWERS:
        return Access(PRIVATE if _ANSWERS[words] == yes_hides(header) else PUBLIC)
    if words in _STATES:
        return Access(_STATES[words])
    if until := _UNTIL.fullmatch(words):
        return _read_embargo(until[1])
    return Access(
        PRIVATE,
        problem=_(
            "“{cell}” under “{header}” is not yes, no, public or private, so the record is private."
        ).format(cell=cell, header=header),
    )


def _read_embargo(cell: str) -> Access:
    days = _possible_days(_words(cell))
    if len(days) == 1:
        return Access(EMBARGOED, days.pop().isoformat())
    readings = _(" or ").join(map(str, sorted(days)))
    cause = _("could be {days}").format(days=readings) if days else _("is not a full date")
    return Access(
        PRIVATE,
        problem=_("The embargo “{cell}” {cause}, so the record is private. Write it as YYYY-MM-DD.").format(
            cell=cell, cause=cause
        ),
    )


def _possible_days(text: str) -> set[dt.date]:
    text = re.sub(rf"{TIME_OF_DAY}|(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de|until)\b", " ", text)
    parts = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    if len(parts) != 3:
        return set()
    first, second, third = parts
    orders = [(first, second, third)] if len(first) == 4 else [(third, second, first), (third, first, second)]
    days = set()
    for year, month, day in orders:
        try:
            date = dt.date(int(year), MONTHS.get(month) or int(month), int(day))
        except (ValueError, OverflowError):
            continue
        if date.year >= 1000:
            days.add(date)
    return days
