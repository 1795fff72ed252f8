"""Finds the files that a catalogue's cell means, however it spells them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from gallery.imaging import PICTURE_SUFFIXES
from gallery.text import name_key

ABSOLUTE = re.compile(r"/|[a-z]+:/|\.\./")
SIDES = ("front", "recto", "back", "verso")


class FileRef(NamedTuple):
    source_id: int
    path: str


class AmbiguousName(Exception):
    def __init__(self, name: str, candidates: list[FileRef]) -> None:
        paths = " or ".join(sorted(candidate.path for candidate in candidates)[:3])
        super().__init__(f"“{name}” could be {paths}; give its folder in the catalogue")


class FileIndex:
    def __init__(self, files: Iterable[FileRef]) -> None:
        self.files = list(files)

    def has(self, name: str) -> bool:
        return _stem(_parts(name)[-1]) in self._by_stem or _loose(name) in self._by_loose_stem

    def named(self, name: str) -> list[FileRef]:
        """The file of this name, whatever the case, with or without folders and extension.

        Returns several only if they differ by extension alone. Raises AmbiguousName.
        """
        if "://" in name:
            name = unquote(name.partition("?")[0])
        *folders, base = _parts(name)
        namesakes = self._by_stem.get(_stem(base), []) or self._by_loose_stem.get(_loose(_stem(base)), [])
        candidates = [file for file in namesakes if _ends_alike(_parts(file.path)[:-1], folders)]
        if not candidates and ABSOLUTE.match("/".join([*folders, base])):
            candidates = namesakes
        candidates = [file for file in candidates if _parts(file.path)[-1] == base] or candidates
        if folders:
            candidates = [file for file in candidates if _parts(file.path)[:-1] == folders] or candidates
        candidates = [file for file in candidates if file.path == name] or candidates
        return _in_one_folder(name, candidates)

    def numbered(self, identifier: str) -> list[FileRef]:
        """The files named after a number: for NM 10, NM_10.jpg, or nm10-front.tif and nm10-back.tif."""
        if exact := self._by_stem.get(_stem(name_key(identifier))):
            return _in_one_folder(identifier, exact) + self._sides(identifier)
        return _in_one_folder(
            identifier, self._by_loose_stem.get(_loose(identifier), []) + self._sides(identifier)
        )

    def _sides(self, identifier: str) -> list[FileRef]:
        return [file for side in SIDES for file in self._by_loose_stem.get((*_loose(identifier), side), [])]

    @cached_property
    def _by_stem(self) -> dict[str, list[FileRef]]:
        groups = defaultdict(list)
        for file in self.files:
            groups[_stem(_parts(file.path)[-1])].append(file)
        return dict(groups)

    @cached_property
    def _by_loose_stem(self) -> dict[tuple[str, ...], list[FileRef]]:
        groups: dict[tuple[str, ...], list[FileRef]] = defaultdict(list)
        for stem, files in self._by_stem.items():
            groups[_loose(stem)] += files
        groups.pop((), None)
        return dict(groups)


def _parts(name: str) -> list[str]:
    return name_key(name).replace("\\", "/").removeprefix("./").split("/")


def _stem(base: str) -> str:
    stem, dot, suffix = base.rpartition(".")
    return stem if dot + suffix in PICTURE_SUFFIXES else base


def _loose(name: str) -> tuple[str, ...]:
    """The name's runs of letters and of digits, as file names cannot always hold its punctuation."""
    return tuple(re.findall(r"\d+|[^\W\d_]+", name_key(name)))


def _ends_alike(these: list[str], those: list[str]) -> bool:
    return all(this == that for this, that in zip(reversed(these), reversed(those), strict=False))


def _in_one_folder(name: str, files: list[FileRef]) -> list[FileRef]:
    if len({(file.source_id, file.path.rpartition("/")[0]) for file in files}) > 1:
        raise AmbiguousName(name, files)
    return list(files)
