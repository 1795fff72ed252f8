"""Recognises Creative Commons and RightsStatements.org values in what a cataloguer wrote.

Nothing is guessed. A name without a version gets no URI, and a text that hedges gives no statement.
"""

import re
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Statement:
    label: str
    uri: str | None = None


CREATIVE_COMMONS = "http://creativecommons.org"
CC0 = Statement("CC0 1.0", f"{CREATIVE_COMMONS}/publicdomain/zero/1.0/")
PUBLIC_DOMAIN_MARK = Statement("Public Domain Mark 1.0", f"{CREATIVE_COMMONS}/publicdomain/mark/1.0/")
PUBLIC_DOMAIN = Statement("Public domain")
"""Not the Mark, which claims the whole world."""
LICENCE_KINDS = ("by", "by-sa", "by-nd", "by-nc", "by-nc-sa", "by-nc-nd")
RIGHTS_STATEMENTS = {
    code.lower(): Statement(label, f"http://rightsstatements.org/vocab/{code}/1.0/")
    for code, label in {
        "InC": "In Copyright",
        "InC-OW-EU": "In Copyright - EU Orphan Work",
        "InC-EDU": "In Copyright - Educational Use Permitted",
        "InC-NC": "In Copyright - Non-Commercial Use Permitted",
        "InC-RUU": "In Copyright - Rights-holder(s) Unlocatable or Unidentifiable",
        "NoC-CR": "No Copyright - Contractual Restrictions",
        "NoC-NC": "No Copyright - Non-Commercial Use Only",
        "NoC-OKLR": "No Copyright - Other Known Legal Restrictions",
        "NoC-US": "No Copyright - United States",
        "CNE": "Copyright Not Evaluated",
        "UND": "Copyright Undetermined",
        "NKC": "No Known Copyright",
    }.items()
}
IN_COPYRIGHT = RIGHTS_STATEMENTS["inc"]
LONGEST_NAME = 300

_ADDRESS = re.compile(
    r"(?:https?://)?(?:www\.)?(?:"
    r"creativecommons\.org/(?:publicdomain/(?P<tool>zero|mark)/1\.0"
    r"|licenses/(?P<kind>[a-z-]+)/(?P<version>\d\.\d)(?:/(?P<port>[a-z]{2}|igo|scotland))?)"
    r"(?:/(?:deed|legalcode)[\w.-]*)?"
    r"|rightsstatements\.org/(?:vocab|page)/(?P<code>[a-z-]+)/1\.0"
    r")/?(?:[?#]\S*)?"
)
_LICENCE = re.compile(
    r"cc ?(?P<kind>by(?: ?(?:nc|nd|sa))*)(?: licen[cs]e)?"
    r"(?: ?(?:v ?|version )?(?P<version>\d\.\d)"
    r"(?: international| unported| generic| (?P<port>[a-z]{2}|igo))?)?"
)
_ZERO = re.compile(r"cc ?(?:0|zero|cc0)(?: 1\.0)?(?: universal)?(?: public domain(?: dedication)?)?")
_SPELT_OUT = {
    "creative ?commons": "cc",
    "attribution": "by",
    "non ?commercial": "nc",
    "no ?deriv(?:s|atives|ative works)": "nd",
    "share ?alike": "sa",
}
_AROUND_A_NAME = re.compile(
    r"^(?:(?:this |the )?(?:work|image|item|photograph) (?:is )?)?"
    r"(?:(?:licen[cs]ed|released|available) under (?:an? |the )?|(?:licen[cs]e|lizenz|rights) )?"
    r"|(?: licen[cs]e| deed)$"
)
_CLAUSE_END = re.compile(r"[\n;|,<>\[\]]|\((?!s\))|(?<!\(s)\)|\.(?:\s|$)|\s/\s|\s(?=https?://)")
_HEDGE = re.compile(
    r"\?|\b(?:not|no|non|only|but|except|excluding|unless|until|if|probably|possibly|presumed|formerly"
    r"|nc|nd|sa|metadata|reserved|united states|usa?|nicht|nur|sauf|niet|inte)\b"
)


def licence(kind: str, version: str | None, port: str | None = None) -> Statement | None:
    """The Creative Commons licence, if there is such a one."""
    kind = "by-nc-nd" if kind == "by-nd-nc" else kind
    versions = ("1.0", "2.0", "2.1", "2.5", "3.0") if port else (None, "1.0", "2.0", "2.5", "3.0", "4.0")
    if kind not in LICENCE_KINDS or version not in versions:
        return None
    label = " ".join(filter(None, ("cc", kind, version, port))).upper()
    if (kind, version) == ("by-nc-nd", "1.0"):
        kind = "by-nd-nc"
    path = "/".join(filter(None, (kind, version, port)))
    return Statement(label, f"{CREATIVE_COMMONS}/licenses/{path}/" if version else None)


@lru_cache(maxsize=1000)
def statement_in(text: str) -> Statement | None:
    """The one statement that the text makes. An address on a line of its own outweighs any prose."""
    if any(map(_at_address, text.splitlines())):
        return _most_exact(set(filter(None, map(named_by, text.splitlines()))))
    clauses = {clause: named_by(clause) for clause in _CLAUSE_END.split(text)}
    found = _most_exact(set(filter(None, clauses.values())))
    rest = " ".join(clause for clause, statement in clauses.items() if not statement).lower()
    return None if found != IN_COPYRIGHT and _HEDGE.search(rest) else found


def named_by(text: str) -> Statement | None:
    """The statement, if the text is its address or its name and nothing more."""
    if len(text) > LONGEST_NAME:
        return None
    if "?" in text or "/" in text:
        return _at_address(text)
    words = _AROUND_A_NAME.sub("", _words(text))
    if words in _NAMES:
        return _NAMES[words]
    for phrase, code in _SPELT_OUT.items():
        words = re.sub(phrase, code, words)
    if match := _LICENCE.fullmatch(words):
        return licence("-".join(re.findall(r"\w\w", match["kind"])), match["version"], match["port"])
    return CC0 if _ZERO.fullmatch(words) else None


def _at_address(text: str) -> Statement | None:
    if not (match := _ADDRESS.fullmatch(text.strip().lower())):
        return None
    if match["tool"]:
        return CC0 if match["tool"] == "zero" else PUBLIC_DOMAIN_MARK
    if match["code"]:
        return RIGHTS_STATEMENTS.get(match["code"])
    return licence(match["kind"], match["version"], match["port"])


def _most_exact(statements: set[Statement]) -> Statement | None:
    """The one that says all that the others do, if there is one."""
    return next((one for one in statements if all(implies(one, other) for other in statements)), None)


def implies(exact: Statement, vague: Statement) -> bool:
    """Whether the first says all that the second does."""
    if vague == PUBLIC_DOMAIN:
        return exact in (PUBLIC_DOMAIN, PUBLIC_DOMAIN_MARK, CC0, RIGHTS_STATEMENTS["noc-us"])
    if vague == IN_COPYRIGHT:
        return exact.label.startswith((vague.label, "CC BY"))
    return exact == vague or (vague.uri is None and exact.label.startswith(f"{vague.label} "))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\d\.\d|[^\W_]+?(?=\d\.\d|[\W_]|$)", text.lower()))


_NAMES = (
    {_words(statement.label): statement for statement in RIGHTS_STATEMENTS.values()}
    # Without its hyphen, a code is too like a word: "Inc.", "und".
    | {_words(code): statement for code, statement in RIGHTS_STATEMENTS.items() if "-" in code}
    | dict.fromkeys(
        (
            "public domain mark",
            "public domain mark 1.0",
            "public domain mark 1.0 universal",
            "pdm",
            "pdm 1.0",
        ),
        PUBLIC_DOMAIN_MARK,
    )
    | dict.fromkeys(
        (
            *("public domain", "in public domain", "in the public domain", "gemeinfrei", "domaine public"),
            *("publiek domein", "dominio público", "pubblico dominio"),
        ),
        PUBLIC_DOMAIN,
    )
)
