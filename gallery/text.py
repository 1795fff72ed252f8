"""Forms of text for comparing, filing and addressing."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import count

from django.utils.text import slugify

# Letters that Unicode does not decompose, but that people type without their stroke or ligature.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
BEYOND_ASCII = re.compile(r"[^\0-\x7f]{1,20}")


def fold(text: str) -> str:
    """The text in lower case, without accents."""
    if text.isascii():
        return text.lower()
    return BEYOND_ASCII.sub(lambda letters: _plain(letters[0]), text.lower())


@lru_cache(maxsize=4096)
def _plain(letters: str) -> str:
    decomposed = unicodedata.normalize("NFKD", letters).casefold()
    return "".join(char for char in decomposed if not unicodedata.combining(char)).translate(PLAIN_LETTERS)


def name_key(name: str) -> str:
    """What two spellings of one name have in common: case and spacing are ignored, and accents are not."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def filing_key(text: str) -> str:
    """Sorts as people expect: accents and opening punctuation are ignored, and 2 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), re.sub(r"^[\W_]+", "", fold(text)))


def stable_slug(name: str, identity: str, is_taken: Callable[[str], bool], *, default: str) -> str:
    """Like `free_slug`, but namesakes are told apart by a digest of `identity`, and not by their order.

    So is a name in another alphabet, of which little or nothing would be left.
    """
    stem = _ascii_words(name)[:60].strip("-") or default
    if not any(char.isalpha() and not char.isascii() for char in fold(name)) and not is_taken(stem):
        return stem
    mark = hashlib.sha256(name_key(identity).encode()).hexdigest()[:8]
    return free_slug(f"{stem[:50]}-{mark}", is_taken, default=default)


def _ascii_words(text: str) -> str:
    return slugify(re.sub(r"[\W_]+", "-", fold(text)))


def free_slug(text: str, is_taken: Callable[[str], bool], *, default: str) -> str:
    """A short ASCII name for an address, numbered if the plain one is taken."""
    stem = _ascii_words(text)[:60].strip("-") or default
    if not is_taken(stem):
        return stem
    # Doubling finds a free number in a few tries, however many namesakes there are.
    free = next(2**power for power in count(1) if not is_taken(f"{stem}--{2**power}"))
    taken = free // 2
    while free - taken > 1:
        middle = (free + taken) // 2
        free, taken = (free, middle) if is_taken(f"{stem}--{middle}") else (middle, taken)
    return f"{stem}--{free}"
