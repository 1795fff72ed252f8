"""Locks between all of a portal's processes. One is freed when its holder dies, however that happens."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.db import Error, connection
from filelock import Timeout

from gallery import disk

RETRY_SECONDS = 0.1


def exclusive(name: str, patience: float = -1) -> AbstractContextManager[object]:
    """Raises Timeout if another process still holds the lock after so many seconds. By default it waits."""
    if connection.vendor == "postgresql":
        return _in_database(name, patience)
    return disk.lock(name).acquire(timeout=patience)


@contextmanager
def _in_database(name: str, patience: float) -> Iterator[None]:
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    deadline = time.monotonic() + patience
    while not _call("pg_try_advisory_lock", key):
        if patience >= 0 and time.monotonic() >= deadline:
            raise Timeout(name)
        time.sleep(RETRY_SECONDS)
    try:
        yield
    finally:
        # A connection that broke has let go already.
        with suppress(Error):
            _call("pg_advisory_unlock", key)


def _call(function: str, key: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return bool(cursor.fetchone()[0])
