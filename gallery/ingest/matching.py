"""Finds the files that a catalogue's cell means, however it spells them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from django.utils.translation import gettext as _

from gallery.imaging import PICTURE_SUFFIXES
from gallery.text import name_key

ABSOLUTE = re.compile(r"/|[a-z]+:/|\.\./")
SIDES = ("front", "recto", "back", "verso")
FOLDERS = re.compile(r"^.*[/\\]")
WORD = re.compile(r"\d+|[^\W\d_]+")

Words = tuple[str, ...]
Key = tuple[str | Words, ...]
"""A file's folders, and then the words of its name."""


class FileRef(NamedTuple):
    source_id: int
    path: str


class AmbiguousName(Exception):
    def __init__(self, name: str, candidates: list[FileRef]) -> None:
        paths = " or ".join(candidate.path for candidate in candidates[:3])
        super().__init__(
            _("“{name}” could be {paths}; give its folder in the catalogue").format(name=name, paths=paths)
        )
        self.candidates = candidates


class FileIndex:
    def __init__(self, files: Iterable[FileRef]) -> None:
        self.files = list(files)
        self._candidates = cache(self._look_up)

    def has(self, name: str) -> bool:
        """Whether a file bears this name or number, in which a slash need not mean a folder."""
        return any((name_words(part),) in self._by_ending for part in {name, FOLDERS.sub("", name)})

    def named(self, name: str) -> list[FileRef]:
        """The file of this name, whatever the case, with or without folders and extension.

        Returns several only if they differ by extension alone. Raises AmbiguousName.
        """
        return _in_one_folder(name, self._candidates(name))

    def find(self, name: str) -> list[FileRef]:
        """Every file that the name could mean."""
        return self._candidates(name)

    def numbered(self, identifier: str) -> list[FileRef]:
        """The files named after a number: for NM 10, NM_10.jpg, or nm10-front.tif and nm10-back.tif."""
        words = name_words(identifier)
        plain = self._by_ending.get((words,), [])
        sides = [file for side in SIDES for file in self._by_ending.get(((*words, side),), [])]
        if exact := _with_stem(plain, name_key(identifier)):
            return _in_one_folder(identifier, exact) + sides
        return _in_one_folder(identifier, plain + sides)

    def _look_up(self, name: str) -> list[FileRef]:
        if "://" in name:
            name = unquote(name.partition("?")[0])
        *folders, base = parts = _parts(name)
        key: Key = (*folders, name_words(base))
        # The name may give fewer folders than the file has, or more.
        shorter = (self._by_path.get(key[start:]) for start in range(1, len(key)))
        found = self._by_ending.get(key) or next(filter(None, shorter), [])
        if not found and ABSOLUTE.match("/".join(parts)):
            found = self._by_ending.get(key[-1:], [])
        if len(found) > 1:
            found = _with_stem(found, base) or found
            found = [file for file in found if _parts(file.path)[-1] == base] or found
            found = [file for file in found if folders and _parts(file.path)[:-1] == folders] or found
            found = [file for file in found if file.path == name] or found
        return found

    @cached_property
    def _by_path(self) -> dict[Key, list[FileRef]]:
        groups: dict[Key, list[FileRef]] = defaultdict(list)
        for file in self.files:
            *folders, base = _parts(file.path)
            groups[(*folders, name_words(base))].append(file)
        return dict(groups)

    @cached_property
    def _by_ending(self) -> dict[Key, list[FileRef]]:
        groups: dict[Key, list[FileRef]] = defaultdict(list)
        for key, files in self._by_path.items():
            for start in range(len(key)):
                groups[key[start:]] += files
        return dict(groups)


def name_words(name: str) -> Words:
    """The name's runs of letters and of digits, as file names cannot always hold its punctuation."""
    stem = _stem(name_key(name))
    return tuple(WORD.findall(stem)) or (stem,)


def _parts(name: str) -> list[str]:
    return name_key(name).replace("\\", "/").removeprefix("./").split("/")


def _stem(base: str) -> str:
    stem, dot, suffix = base.rpartition(".")
    return stem if dot + suffix in PICTURE_SUFFIXES else base


def _with_stem(files: list[FileRef], name: str) -> list[FileRef]:
    return [file for file in files if _stem(_parts(file.path)[-1]) == _stem(name)]


def _in_one_folder(name: str, files: list[FileRef]) -> list[FileRef]:
    places = ((file.source_id, file.path.rpartition("/")[0]) for file in files)
    if any(this != that for this, that in pairwise(places)):
        raise AmbiguousName(name, files)
    return list(files)
