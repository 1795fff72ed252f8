"""Compares the database with the files in the home, in both directions."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import F, OuterRef, Subquery

from gallery import storage
from gallery.database import is_postgresql
from gallery.models import Item, Original, Picture

JPEG_END = b"\xff\xd9"


@dataclass(frozen=True)
class Finding:
    message: str
    is_fault: bool = True
    """Otherwise it is work left over, which loses nothing."""


def check_database() -> Iterator[Finding]:
    # PostgreSQL never lets a reference dangle, and its pages are for its own tools to check.
    if not is_postgresql():
        yield from _check_sqlite()
    first = Picture.objects.current().filter(item=OuterRef("pk")).values("pk")[:1]
    items = Item.objects.annotate(expected=Subquery(first)).filter(expected__isnull=False)
    for item in items.exclude(first_picture=F("expected")):
        yield Finding(f"The item {item.slug} does not show its first picture.")


def check_originals(repair: bool) -> Iterator[Finding]:
    """An original that is not in the database is never removed: it may be all that is left of something."""
    stored = {kept.path for kept in storage.under(settings.HOME / "originals")}
    for original in Original.objects.filter(pictures__isnull=False).distinct().iterator():
        stored.discard(original.path)
        if fault := _fault_of(original):
            paths = ", ".join(sorted(set(original.pictures.values_list("path", flat=True))))
            yield Finding(
                f"The original of {paths} is {fault}. Restore it, or repair and then import it again."
            )
            if repair:
                original.pictures.update(file_stamp="")
    if stored:
        message = (
            f"{len(stored):,} stored files belong to no item. An interrupted import takes them up again."
        )
        yield Finding(message, is_fault=False)


def check_renditions(repair: bool) -> Iterator[Finding]:
    """A missing rendition is no fault, as it is made when it is asked for."""
    for path in (settings.HOME / "renditions").glob("*/*"):
        if not _ends_whole(path):
            if repair:
                storage.remove(path)
            yield Finding(
                f"The rendition {path.name} {'was' if repair else 'is'} damaged.", is_fault=not repair
            )


def _check_sqlite() -> Iterator[Finding]:
    with connection.cursor() as cursor:
        for (message,) in cursor.execute("PRAGMA quick_check").fetchall():
            if message != "ok":
                yield Finding(f"The database is damaged: {message}")
        for table, row, other, _ in cursor.execute("PRAGMA foreign_key_check").fetchall():
            yield Finding(f"Row {row} of {table} refers to a row of {other} that is not there.")


def _fault_of(original: Original) -> str:
    try:
        with original.fetch().open("rb") as file:
            return "" if hashlib.file_digest(file, "sha256").hexdigest() == original.sha256 else "damaged"
    except OSError:
        return "missing"


def _ends_whole(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - len(JPEG_END)))
        return file.read() == JPEG_END
