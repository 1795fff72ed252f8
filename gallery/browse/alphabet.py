"""The A to Z of a list, in whatever scripts it is written."""

import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from gallery.browse.links import Address, Link
from gallery.collection import Selection

DIGITS = "0–9"


class Alphabet:
    """Takes filing keys. A script without capitals, such as Chinese, has one entry for all its characters."""

    def __init__(self, keys: Iterable[str], numbers: NDArray[np.integer] | None = None) -> None:
        """With `numbers`, the list has an entry for each of those, and it says which key that entry has."""
        firsts = [key[:1] or "0" for key in keys]
        scripts: dict[str, str] = {}
        letter_of = {first: _letter(first, scripts) for first in sorted(set(firsts))}
        self._used = {letter: code for code, letter in enumerate(dict.fromkeys(letter_of.values()))}
        codes = np.array([self._used[letter_of[first]] for first in firsts], np.int16)
        self._codes = codes if numbers is None else codes.take(numbers)

    def having(self, letter: str) -> Selection:
        """Everything, unless something is filed under the letter."""
        return self._codes == self._used[letter] if letter in self._used else np.ones(len(self._codes), bool)

    def links(self, address: Address, current: str) -> list[Link]:
        """Unused Latin letters keep their place, without an address."""
        latin = list(ascii_uppercase) if set(ascii_uppercase) & set(self._used) else []
        everything = Link(_("All"), address.changed({"letter": None}), current not in self._used)
        return [everything] + [
            Link(
                letter, address.changed({"letter": letter}) if letter in self._used else "", letter == current
            )
            for letter in dict.fromkeys([*latin, *self._used])
        ]


def _letter(first: str, scripts: dict[str, str]) -> str:
    if not first.isalpha():
        return DIGITS
    if first.upper() != first:
        return first.upper()
    return scripts.setdefault(unicodedata.name(first, "").partition(" ")[0], f"{first}…")
