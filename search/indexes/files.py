"""An index is a folder that never changes: written aside, swapped in by a row, and checked by its readers."""

import secrets
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet

from gallery import disk, locks, storage
from search.describing.methods import Method
from search.models import Description, Index


def descriptions_of(method: Method, after: int = 0) -> QuerySet[Description]:
    return _rows_of(method, after).exclude(data=b"")


def id_beyond(method: Method, after: int, count: int) -> int | None:
    """The id of the row that follows so many of the method's others, if there are more than that."""
    return next(iter(_rows_of(method, after).values_list("pk", flat=True)[count : count + 1]), None)


def batches(method: Method, index: Index, length: int) -> Iterator[list[tuple[int, bytes]]]:
    """The (picture id, description) rows that belong in the index. No query holds the database for long."""
    after = 0
    while rows := list(
        descriptions_of(method, after)
        .filter(pk__lte=index.last_description)
        .values_list("pk", "picture_id", "data")[:length]
    ):
        after = rows[-1][0]
        yield [(picture, bytes(data)) for _, picture, data in rows]


def folder_of(index: Index) -> Path:
    return settings.HOME / "indexes" / index.method / index.folder


def turn_at(method_name: str, patience: float = -1) -> AbstractContextManager[object]:
    """Hold while writing the method's index."""
    return locks.exclusive(f"index-{method_name}", patience)


@contextmanager
def writing(method: Method) -> Iterator[tuple[Index, Path]]:
    """Yields the new index and a folder for its files. Searches use the old one until the block ends."""
    with disk.scratch_path() as aside:
        aside.mkdir()
        last = Description.objects.aggregate(last=Max("pk"))["last"] or 0
        index = Index(
            method=method.name, version=method.version, folder=secrets.token_hex(8), last_description=last
        )
        covered = _rows_of(method).filter(pk__lte=last)
        count = covered.count()
        yield index, aside
        index.checksums = {file.name: _checksum(file) for file in aside.iterdir()}
        storage.keep(aside, folder_of(index))
        with transaction.atomic():
            Index.objects.filter(method=method.name).delete()
            index.save()
        if covered.count() < count:
            Index.objects.filter(pk=index.pk).update(holds_deleted=True)
        _remove_files(method.name, keep=index.folder)


def discard(method_name: str) -> None:
    with turn_at(method_name):
        Index.objects.filter(method=method_name).delete()
        _remove_files(method_name)


def fault_of(index: Index, method: Method) -> str:
    """Why the index cannot be used, or nothing if it can. Afterwards this machine has its files."""
    if index.version != method.version:
        return f"it was made by {index.version}, and the method is now {method.version}"
    try:
        damaged = [name for name, crc in index.checksums.items() if not _has(folder_of(index) / name, crc)]
    except OSError:
        return "a file is missing"
    return f"{damaged[0]} is damaged" if damaged else ""


def file_stamps(index: Index) -> list[tuple[str, int, int]]:
    """Differs once the files have been touched, and takes no time to tell."""
    folder = folder_of(index)
    try:
        facts = {name: (folder / name).stat() for name in index.checksums}
    except OSError:
        return []
    return [(name, fact.st_size, fact.st_mtime_ns) for name, fact in facts.items()]


def is_here(index: Index) -> bool:
    return bool(file_stamps(index))


def _rows_of(method: Method, after: int = 0) -> QuerySet[Description]:
    return Description.objects.filter(method=method.name, version=method.version, pk__gt=after).order_by("pk")


def _remove_files(method_name: str, keep: str = "") -> None:
    for folder in {kept.path.parent for kept in storage.under(settings.HOME / "indexes" / method_name)}:
        if folder.name != keep:
            storage.remove(folder)


def _has(path: Path, crc: int) -> bool:
    """A damaged copy is fetched again, since the bucket's own file may be sound."""
    if _checksum(storage.fetch(path)) == crc:
        return True
    if not settings.BUCKET:
        return False
    disk.remove(path)
    return _checksum(storage.fetch(path)) == crc


def _checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            crc = zlib.crc32(block, crc)
    return crc
