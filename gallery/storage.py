"""The files that all of a portal's processes need, each known by its path in the home.

On one machine the home holds them. With a bucket, the bucket does, and each machine's home keeps copies.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from gallery import bucket, disk


@dataclass(frozen=True, slots=True)
class Kept:
    path: Path
    written_at: float


def keep(finished: Path, target: Path, *, precious: bool = False) -> None:
    """Give a finished file or folder its name, where every process can fetch it."""
    if settings.BUCKET:
        for file in finished.iterdir() if finished.is_dir() else [finished]:
            bucket.upload(file, target / file.relative_to(finished))
    disk.move_into_place(finished, target, precious=precious and not settings.BUCKET)


def keep_bytes(content: bytes, target: Path) -> None:
    with disk.scratch_path() as partial:
        partial.write_bytes(content)
        keep(partial, target)


def fetch(path: Path) -> Path:
    """The same path, once this machine has the file. Reading it fails if there is no such file."""
    if settings.BUCKET and not disk.mark_used(path):
        with suppress(FileNotFoundError), disk.scratch_path() as copy:
            bucket.download(path, copy)
            disk.move_into_place(copy, path)
    return path


@contextmanager
def passing_through(path: Path) -> Iterator[None]:
    """Drop a copy that this machine gets of the file, as a whole bucket need not fit on its disk."""
    is_new_copy = settings.BUCKET and not path.exists()
    yield
    if is_new_copy:
        disk.remove(path)


def written_at(path: Path) -> float | None:
    """When the file was kept, or None if there is no such file."""
    try:
        return bucket.written_at(path) if settings.BUCKET else path.stat().st_mtime
    except FileNotFoundError:
        return None


def under(folder: Path, prefix: str = "") -> Iterator[Kept]:
    """The files at any depth whose path from the folder starts with the prefix."""
    found = bucket.listing(folder, prefix) if settings.BUCKET else disk.listing(folder, prefix)
    return (Kept(path, moment) for path, moment in found)


def names_under(folder: Path) -> set[str]:
    """The names alone, which is far quicker."""
    if settings.BUCKET:
        return {kept.path.name for kept in under(folder)}
    return {name for _, _, names in os.walk(folder) for name in names}


def remove(path: Path) -> None:
    """Remove a file or a folder, if it is there."""
    if settings.BUCKET:
        bucket.delete(path)
    disk.remove(path)
