"""Reads what a visitor typed: words, "quoted phrases" and -exclusions. Any text is a valid query."""

import re
from dataclasses import dataclass

from gallery.text import fold

Phrase = tuple[str, ...]

QUOTES = '"“”„«»'
PART = re.compile(
    rf"(?P<minus>(?<!\S)[-−])?(?:[{QUOTES}](?P<quoted>[^{QUOTES}]*)[{QUOTES}]|(?P<bare>[^\s{QUOTES}]+))"
)
# Scripts that are written without spaces are indexed a character at a time, and matched as phrases.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
# Indic vowel signs are no letters to `re`, yet lie inside words.
TOKEN = re.compile(rf"[{UNSPACED}]|\d+|(?:[^\W\d_{UNSPACED}]+|[\u0900-\u0963\u0970-\u0dff]+)+")
ASCII_TOKEN = re.compile(r"[a-z]+|[0-9]+")  # The same for plain text, and quicker.
STOP_WORDS = frozenset(
    """a an and are as at by for from in is of on or the to with
    au aux de des du et la le les un une  das dem den der die ein eine im mit und von  een het met van
    av en ett i med och og pa  con del di e el il los las y""".split()  # noqa: SIM905
)


def tokens(text: str) -> Phrase:
    """The runs of letters and of digits, in lower case and without accents."""
    folded = fold(text)
    return tuple((ASCII_TOKEN if folded.isascii() else TOKEN).findall(folded))


@dataclass(frozen=True)
class Term:
    typed: str
    phrase: Phrase
    is_quoted: bool = False


@dataclass(frozen=True)
class Wording:
    terms: tuple[Term, ...]
    """What a record must hold to match in full."""
    excluded: tuple[Term, ...]
    sentence: str
    """The query without its exclusions and quotes, to compare with pictures."""


def parse(text: str) -> Wording:
    wanted, excluded = [], []
    for part in PART.finditer(text):
        typed = part["bare"] or part["quoted"]
        term = Term(typed, tokens(typed), is_quoted=part["bare"] is None)
        if part["minus"] and term.phrase:
            excluded.append(term)
        elif typed.strip():
            wanted.append(term)
    terms = list({(term.phrase, term.is_quoted): term for term in wanted if term.phrase}.values())
    telling = [term for term in terms if term.is_quoted or " ".join(term.phrase) not in STOP_WORDS]
    return Wording(tuple(telling or terms), tuple(excluded), " ".join(term.typed for term in wanted))


def inflections(word: str) -> list[str]:
    """The word with its English singular or plural. A form that is no word just matches nothing."""
    if len(word) < 3 or not word.isalpha():
        return [word]
    forms = [word, word + "s"]
    if word.endswith(("s", "x", "ch", "sh", "o")):
        forms.append(word + "es")
    if word.endswith("y"):
        forms.append(word[:-1] + "ies")
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        forms.append(word[:-1])
        if word.endswith(("sses", "xes", "ches", "shes", "oes")):
            forms.append(word[:-2])
        if word.endswith("ies"):
            forms.append(word[:-3] + "y")
    return forms
