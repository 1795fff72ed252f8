"""Writes a backup while the portal goes on working."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone

from gallery import database, disk, storage
from gallery.models import Job, Original, Picture
from search.backup import archive, schema
from search.backup.tables import Table, tables_of
from search.models import Index, TextProgress

LEFT_OUT = (Index, TextProgress, Job, Session)
"""These speak of indexes and waiting uploads, which are not saved, or hold keys to the running portal."""
ORIGINALS_PER_QUERY = 2000

Progress = Callable[[int, int], object]


def back_up(file: Path, on_progress: Progress = lambda done, total: None) -> dict[str, str]:
    """Returns what is wrong with each original that is not sound, by its checksum."""
    tables = [table for table in tables_of(apps).values() if table.model not in LEFT_OUT]
    opening = archive.Opening(
        format=archive.FORMAT,
        made_at=timezone.now().isoformat(),
        migrations=schema.newest_migrations(),
        columns={table.name: list(table.fields) for table in tables},
        translations=_translations(),
    )
    with disk.private_file(file) as target:
        writer = archive.Writer(target)
        writer.add(archive.OPENING, opening.model_dump_json().encode())
        originals = _Originals(writer, on_progress)
        # The files come first, so that the snapshot is short, and adds only those that came meanwhile.
        missed_before = originals.save_new()
        while True:
            with database.snapshot():
                missing = originals.save_new()
                if missing <= missed_before:
                    rows = {table.name: _save_table(writer, table) for table in tables}
                    last_ids = {table.name: last for table in tables if (last := schema.last_id(table))}
                    break
            # One has vanished. If the bin was emptied, the next snapshot does not need it.
            missed_before |= missing
        writer.close(
            archive.Closing(
                rows=rows, last_ids=last_ids, originals=len(originals.saved), damaged=originals.damaged
            )
        )
    return dict.fromkeys(sorted(missing), "missing") | dict.fromkeys(originals.damaged, "damaged")


def _translations() -> dict[str, bytes]:
    files = {path.relative_to(settings.HOME).as_posix(): path for path in settings.HOME.glob("locale/*/*/*")}
    return {name: path.read_bytes() for name, path in files.items() if re.match(archive.TRANSLATION, name)}


class _Originals:
    def __init__(self, writer: archive.Writer, on_progress: Progress) -> None:
        self._writer, self._on_progress = writer, on_progress
        self.saved: set[int] = set()
        self.damaged: list[str] = []

    def save_new(self) -> set[str]:
        """Returns the checksums of those that are missing."""
        missing, total = set(), Original.objects.count()
        for sha256, extension in _originals_in_use():
            # As a number, half of a checksum tells a million files apart in a third of the memory.
            if (key := int(sha256[:32], 16)) not in self.saved:
                try:
                    self._save(Original(sha256=sha256, extension=extension))
                except FileNotFoundError:
                    missing.add(sha256)
                else:
                    self.saved.add(key)
                    self._on_progress(len(self.saved), total)
        return missing

    def _save(self, original: Original) -> None:
        with storage.passing_through(original.path), original.fetch().open("rb") as file:
            if self._writer.add_original(original.path.name, file) != original.sha256:
                self.damaged.append(original.sha256)


def _originals_in_use() -> Iterator[tuple[str, str]]:
    """In short queries, as an open one would keep SQLite from folding its log back in."""
    used = Original.objects.filter(Exists(Picture.objects.filter(original=OuterRef("pk")))).order_by("pk")
    last = ""
    while some := list(used.filter(pk__gt=last).values_list("pk", "extension")[:ORIGINALS_PER_QUERY]):
        yield from some
        last = some[-1][0]


def _save_table(writer: archive.Writer, table: Table) -> int:
    total = 0
    for number, (part, count) in enumerate(table.parts(), 1):
        writer.add(f"tables/{table.name}/{number:06}.msgpack", part)
        total += count
    return total
