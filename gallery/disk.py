"""Writing files so that a reader, or a restart after a crash, sees all of one or nothing."""

import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import IO

from django.conf import settings
from filelock import FileLock

ABANDONED_AFTER_SECONDS = 24 * 3600


@contextmanager
def scratch_path() -> Iterator[Path]:
    """A free name on the home's own disk. Whatever still has that name afterwards is removed."""
    path = settings.HOME / "scratch" / secrets.token_hex(12)
    try:
        yield path
    finally:
        remove(path)


def move_into_place(finished: Path, target: Path, *, precious: bool = False) -> None:
    """A precious file has reached the disk, name and all, before this returns."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if precious:
        _flush(finished)
    finished.replace(target)
    if precious and os.name == "posix":
        _flush(target.parent)


@contextmanager
def private_file(target: Path) -> Iterator[IO[bytes]]:
    """A file anywhere, readable by its owner alone, that takes its name only once the block has ended."""
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise OSError(f"{target} must name a file in a folder that exists")
    descriptor, partial = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
        move_into_place(Path(partial), target, precious=True)
    finally:
        remove(Path(partial))


def write_whole(target: Path, content: bytes) -> None:
    with scratch_path() as partial:
        partial.write_bytes(content)
        move_into_place(partial, target)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def stamp_of(facts: os.stat_result) -> str:
    """Differs once a file has changed. A copy can keep the modification time, but not the change time."""
    return f"{facts.st_size:x}-{facts.st_mtime_ns:x}-{facts.st_ctime_ns:x}"


def mark_used(path: Path) -> bool:
    """Tell whether the file is there, and if so keep `gallery.tidying` from taking it."""
    try:
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
    except FileNotFoundError:
        return False
    return True


def listing(folder: Path, prefix: str = "") -> Iterator[tuple[Path, float]]:
    """The files at any depth whose path from the folder starts with the prefix, and when each was written."""
    for top in folder.glob(f"{prefix}*"):
        for path in top.rglob("*") if top.is_dir() else [top]:
            with suppress(FileNotFoundError):
                if S_ISREG((facts := path.stat()).st_mode):
                    yield path, facts.st_mtime


def sweep_scratch() -> None:
    """Remove what killed processes left behind."""
    for path in (settings.HOME / "scratch").glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                remove(path)


def lock(name: str) -> FileLock:
    """A lock between the processes of one machine. The system frees it when its holder dies."""
    return FileLock(settings.HOME / "locks" / name)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
