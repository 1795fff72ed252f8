"""Checks a request's arguments, and carries them from one page of a list to the next."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time

from django.core import signing
from django.http import QueryDict

Arguments = dict[str, str]

TOKEN = "resumptionToken"
# For each verb, the arguments that it needs and those that it allows.
_LIST = ({"metadataPrefix"}, {"from", "until", "set", TOKEN})
VERBS: dict[str, tuple[set[str], set[str]]] = {
    "Identify": (set(), set()),
    "ListMetadataFormats": (set(), {"identifier"}),
    "ListSets": (set(), {TOKEN}),
    "GetRecord": ({"identifier", "metadataPrefix"}, set()),
    "ListIdentifiers": _LIST,
    "ListRecords": _LIST,
}
_WORD = r"[A-Za-z0-9\-_.!~*'()]+"
_MOMENT = r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\dZ)?"
# An answer repeats the arguments, so each must be what the protocol's schema allows.
SYNTAX = {
    "identifier": r"[A-Za-z][A-Za-z0-9+.-]*:(?:[A-Za-z0-9\-_.!~*'();/?:@&=+$,]|%[0-9A-Fa-f]{2})+",
    "metadataPrefix": _WORD,
    "set": rf"{_WORD}(?::{_WORD})*",
    "from": _MOMENT,
    "until": _MOMENT,
    TOKEN: r"(?s).+",
}


class Refusal(Exception):
    """One of the protocol's error codes, with a message."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def checked(given: QueryDict) -> Arguments:
    verbs = given.getlist("verb")
    if len(verbs) != 1 or verbs[0] not in VERBS:
        raise Refusal("badVerb", f"Give one verb: {', '.join(VERBS)}.")
    required, optional = VERBS[verbs[0]]
    arguments = {name: values[0] for name, values in given.lists() if name != "verb"}
    for name, value in arguments.items():
        if name not in required | optional:
            raise Refusal("badArgument", f"{verbs[0]} takes no argument “{name[:40]}”.")
        if len(given.getlist(name)) > 1:
            raise Refusal("badArgument", f"{name} is given more than once.")
        if not re.fullmatch(SYNTAX[name], value, re.ASCII):
            raise Refusal("badArgument", f"The value of {name} is not well formed.")
    if TOKEN in arguments:
        if len(arguments) > 1:
            raise Refusal("badArgument", f"A {TOKEN} allows no other argument.")
    elif missing := required - arguments.keys():
        raise Refusal("badArgument", f"{verbs[0]} needs {' and '.join(sorted(missing))}.")
    return {"verb": verbs[0], **arguments}


def period_of(arguments: Arguments) -> tuple[datetime | None, datetime | None]:
    """The first and the last second asked for."""
    start, end = arguments.get("from"), arguments.get("until")
    if start and end and len(start) != len(end):
        raise Refusal("badArgument", "from and until must both be days, or both be seconds.")
    if start and end and start > end:
        raise Refusal("badArgument", "from is later than until.")
    return _moment(start, time.min), _moment(end, time(23, 59, 59))


def _moment(text: str | None, time_of_day: time) -> datetime | None:
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise Refusal("badArgument", f"{text} is not in the calendar.") from error
    return moment if moment.tzinfo else datetime.combine(moment, time_of_day, UTC)


@dataclass(frozen=True)
class Place:
    """Where a list goes on. Lists run by ids that never change, so no edit can shift an entry past this."""

    arguments: Arguments
    after_id: int = 0
    cursor: int = 0
    size: int = 0
    """Of the whole list, when it began."""

    @classmethod
    def of(cls, arguments: Arguments) -> "Place":
        if TOKEN not in arguments:
            return cls(arguments)
        try:
            return cls(*_signer(arguments).unsign_object(arguments[TOKEN]))
        except signing.BadSignature as error:
            raise Refusal("badResumptionToken", "This token was not given out for this verb.") from error

    @property
    def token(self) -> str:
        return _signer(self.arguments).sign_object([self.arguments, self.after_id, self.cursor, self.size])


def _signer(arguments: Arguments) -> signing.Signer:
    return signing.Signer(salt=f"oai {arguments['verb']}", sep=".")
