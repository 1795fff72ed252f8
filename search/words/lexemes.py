"""How records and queries are written for the full-text index, alike for both databases.

A lexeme is a word behind its column's digit, and the digit alone opens each value. So the title "Old mill" is
`0 0old 0mill`: a phrase cannot run from one value into the next, and a column has lists of its own.
Lexemes hold letters and digits only, so none can be read as an operator.
"""

from dataclasses import dataclass
from hashlib import blake2b

from gallery.text import fold, name_key
from search.words.syntax import Phrase, tokens

COLUMNS = ("title", "number", "creator", "subject", "details", "description")
DIGITS = {column: str(digit) for digit, column in enumerate(COLUMNS)}
NAME_KINDS = ("title", "number", "file")
LONGEST_WORD = 100
SHORTEST_SPELT = 4


@dataclass(frozen=True)
class Run:
    """Lexemes that follow each other in a record."""

    lexemes: Phrase
    is_prefix: bool = False
    """The last one need only begin a lexeme."""

    @property
    def text(self) -> str:
        """What a record that has them contains, once it has a space at either end."""
        return f" {' '.join(self.lexemes)}{'' if self.is_prefix else ' '}"


AnyOf = tuple[Run, ...]


@dataclass(frozen=True)
class Match:
    """Any of the phrases, in any of the columns."""

    phrases: tuple[Phrase, ...]
    columns: tuple[str, ...] = COLUMNS
    is_prefix: bool = False
    opens_value: bool = False

    def runs_in(self, column: str) -> AnyOf:
        start = 0 if self.opens_value else 1
        return tuple(Run(tuple(_lexemes(column, phrase)[start:]), self.is_prefix) for phrase in self.phrases)


def of_value(column: str, text: str) -> str:
    return " ".join(_lexemes(column, tokens(text)))


def name_digests(name: str) -> tuple[str, str]:
    """Of a whole name without case, accents and punctuation, and of the same with its punctuation."""
    spelt = fold(name_key(name))
    return _digest(" ".join(tokens(name)) or spelt, 7), _digest(spelt, 3)


def of_name(kind: str, *digests: str) -> str:
    """One lexeme for a title, number or file name that leads straight to an item."""
    return kind[0] + "".join(digests)


def word_of(lexeme: str) -> str | None:
    """Its word, if that is one that a slip may be corrected to."""
    word = lexeme[1:]
    return word if len(word) >= SHORTEST_SPELT and lexeme[0].isdigit() and word.isalpha() else None


def _lexemes(column: str, words: Phrase) -> list[str]:
    digit = DIGITS[column]
    return [digit, *[digit + word[:LONGEST_WORD] for word in words]]


def _digest(text: str, size: int) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()
