"""An index is a folder that never changes: written aside, swapped in by a row, and checked before use."""

import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet

from gallery import disk, locks, storage
from search.describing.methods import Method
from search.models import Description, Index


def descriptions_of(method: Method, after: int = 0) -> QuerySet[Description]:
    rows = Description.objects.filter(method=method.name, version=method.version, pk__gt=after)
    return rows.exclude(data=b"").order_by("pk")


def folder_of(index: Index) -> Path:
    return settings.HOME / "indexes" / index.method / index.folder


@contextmanager
def writing(method: Method) -> Iterator[tuple[Index, Path]]:
    """Yields the new index and a folder for its files. Searches use the old one until the block ends."""
    with locks.exclusive(f"index-{method.name}"), disk.scratch_path() as aside:
        aside.mkdir()
        last = Description.objects.aggregate(last=Max("pk"))["last"] or 0
        index = Index(
            method=method.name, version=method.version, folder=secrets.token_hex(8), last_description=last
        )
        yield index, aside
        index.checksums = {file.name: _checksum(file) for file in aside.iterdir()}
        storage.keep(aside, folder_of(index))
        with transaction.atomic():
            Index.objects.filter(method=method.name).delete()
            index.save()
        _remove_files(method.name, keep=index.folder)


def discard(method_name: str) -> None:
    with locks.exclusive(f"index-{method_name}"):
        Index.objects.filter(method=method_name).delete()
        _remove_files(method_name)


def fault_of(index: Index, method: Method) -> str:
    """Why the index cannot be used, or nothing if it can."""
    if index.version != method.version:
        return f"it was made by {index.version}, and the method is now {method.version}"
    try:
        found = {name: _checksum(storage.fetch(folder_of(index) / name)) for name in index.checksums}
    except OSError:
        return "a file is missing"
    damaged = [name for name, crc in index.checksums.items() if found[name] != crc]
    return f"{damaged[0]} is damaged" if damaged else ""


def file_stamps(index: Index) -> list[tuple[str, int, int]]:
    """Differs once the files have been touched, and takes no time to tell."""
    try:
        facts = {name: (folder_of(index) / name).stat() for name in index.checksums}
    except OSError:
        return []
    return [(name, fact.st_size, fact.st_mtime_ns) for name, fact in facts.items()]


def _remove_files(method_name: str, keep: str = "") -> None:
    for folder in {kept.path.parent for kept in storage.under(settings.HOME / "indexes" / method_name)}:
        if folder.name != keep:
            storage.remove(folder)


def _checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            crc = zlib.crc32(block, crc)
    return crc
