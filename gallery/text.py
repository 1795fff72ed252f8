"""Forms of text for comparing, filing and addressing."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count

from django.utils.text import slugify

# Letters that Unicode does not decompose, but that people type without their stroke or ligature.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def fold(text: str) -> str:
    """The text in lower case, without accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    return "".join(char for char in decomposed if not unicodedata.combining(char)).translate(PLAIN_LETTERS)


def name_key(name: str) -> str:
    """What two spellings of one name have in common: case and spacing are ignored, and accents are not."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def filing_key(text: str) -> str:
    """Sorts as people expect: accents and opening punctuation are ignored, and 2 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), re.sub(r"^[\W_]+", "", fold(text)))


def free_slug(text: str, is_taken: Callable[[str], bool], *, default: str) -> str:
    """A short ASCII name for an address, numbered if the plain one is taken."""
    stem = slugify(re.sub(r"[\W_]+", "-", fold(text)))[:60].strip("-") or default
    if not is_taken(stem):
        return stem
    # Doubling finds a free number in a few tries, however many namesakes there are.
    free = next(2**power for power in count(1) if not is_taken(f"{stem}--{2**power}"))
    taken = free // 2
    while free - taken > 1:
        middle = (free + taken) // 2
        free, taken = (free, middle) if is_taken(f"{stem}--{middle}") else (middle, taken)
    return f"{stem}--{free}"
