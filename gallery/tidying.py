"""Bounds what a machine keeps for itself: scratch files, its caches, and its copies from a bucket."""

import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from django.conf import settings

from gallery import bucket, disk

logger = logging.getLogger(__name__)
UNUSED_SECONDS = 24 * 3600
IN_USE_SECONDS = 60
PAUSE_SECONDS = 300
COPIES = ("originals", "renditions", "pyramids", "listings", "examples", "waiting")
"""The folders that `gallery.storage` fills. Anything else in the home may be the only one of its kind."""


def keep_tidy() -> NoReturn:
    while True:
        time.sleep(PAUSE_SECONDS)
        try:
            tidy()
        except OSError as error:
            logger.warning("The home could not be tidied: %s", error)


def tidy() -> None:
    disk.sweep_scratch()
    folders = [settings.HOME / "cache"]
    if settings.BUCKET:
        # An index is mapped into memory, so its age says nothing of its use.
        _drop_replaced(settings.HOME / "indexes")
        folders += [settings.HOME / name for name in COPIES]
    _drop_least_used([path for folder in folders for path, _ in disk.listing(folder)])


def _drop_replaced(folder: Path) -> None:
    copies = {path for path, _ in disk.listing(folder)}
    for path in copies - {path for path, _ in bucket.listing(folder)}:
        path.unlink(missing_ok=True)


def _drop_least_used(paths: list[Path]) -> None:
    uses = []
    for path in paths:
        with suppress(FileNotFoundError):
            facts = path.stat()
            uses.append((time.time() - max(facts.st_atime, facts.st_mtime), facts.st_size, path))
    kept_bytes = 0
    for idle_seconds, size, path in sorted(uses):
        kept_bytes += size
        if idle_seconds > (IN_USE_SECONDS if kept_bytes > settings.CACHE_BYTES else UNUSED_SECONDS):
            path.unlink(missing_ok=True)
