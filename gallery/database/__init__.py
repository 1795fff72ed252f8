"""What SQLite and PostgreSQL have to do alike.

On both, writers take turns: `transaction.atomic` waits for the turn as it begins. So what a transaction reads
stays true until it ends, and ids become visible in their order. Readers never wait.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

WAIT_SECONDS = 60
"""How long a writer waits for its turn."""
# A pair of keys, which the single keys of `gallery.locks` never meet.
TAKE_TURN = "pg_advisory_xact_lock(19529, 1)"
IN_TURN = f"ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {{milliseconds}}; SELECT {TAKE_TURN}"


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at this moment, for as long as need be, while others go on writing."""
    if connection.in_atomic_block:
        yield
    elif is_postgresql():
        with _beginning("ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT 1"):
            yield
    else:
        with _pragma("query_only", 1), _beginning("DEFERRED"):
            _execute("SELECT count(*) FROM sqlite_master")
            yield


@contextmanager
def atomic_within(milliseconds: int) -> Iterator[None]:
    """A transaction that raises OperationalError unless its turn comes that soon."""
    if is_postgresql():
        with _beginning(IN_TURN.format(milliseconds=milliseconds)):
            yield
    else:
        with _pragma("busy_timeout", milliseconds), transaction.atomic():
            yield


@contextmanager
def _beginning(mode: str) -> Iterator[None]:
    """A transaction with these words after its BEGIN."""
    connection.ensure_connection()
    usual = connection.transaction_mode  # type: ignore[attr-defined]
    connection.transaction_mode = mode  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]


@contextmanager
def _pragma(name: str, value: int) -> Iterator[None]:
    (usual,) = _execute(f"PRAGMA {name}")
    _execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        _execute(f"PRAGMA {name} = {usual}")


def _execute(statement: str) -> tuple[object, ...]:
    with connection.cursor() as cursor:
        return cursor.execute(statement).fetchone() or ()
