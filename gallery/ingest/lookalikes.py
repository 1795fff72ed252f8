"""Spots the files that no record names, but that may belong to a restricted one."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from gallery.ingest.matching import FileRef, Words, name_words


class Restricted(NamedTuple):
    name: str
    files: list[FileRef]
    lacks_file: bool


class Lookalikes:
    def __init__(self, records: list[Restricted]) -> None:
        self._incomplete = next((record for record in records if record.lacks_file), None)
        self._by_words = {
            words: record
            for record in records
            for words in (name_words(record.name), *map(_words_of, record.files))
        }

    def doubt(self, file: FileRef) -> str:
        """Why the file must start out private. Empty if it need not."""
        if reason := self.resemblance(file):
            return reason
        # This may be the missing file, under a name that was mistyped.
        if self._incomplete:
            return _("no record names it, and the restricted record {name} lacks a file").format(
                name=self._incomplete.name
            )
        return ""

    def resemblance(self, file: FileRef) -> str:
        """A master, a detail or a copy tends to begin with its picture's name."""
        words = _words_of(file)
        for length in range(len(words), 0, -1):
            if record := self._by_words.get(words[:length]):
                return _("it is named like the restricted record {name}").format(name=record.name)
        return ""


def _words_of(file: FileRef) -> Words:
    return name_words(file.path.rpartition("/")[2])
