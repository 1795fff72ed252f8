"""Caches that follow the `Change` table, which `gallery.triggers` keeps."""

import time
from collections.abc import Callable
from functools import cache, lru_cache, partial, wraps
from threading import RLock
from typing import Any, Generic, ParamSpec, TypeVar
from weakref import WeakSet

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from gallery.models import Change

P = ParamSpec("P")
T = TypeVar("T")
LAGGING_FROM_ITEMS, LONGEST_LAG_SECONDS = 10_000, 10
LAG_PER_SECOND_OF_MAKING = 100
"""All that is derived from a version takes ten times as long again, so pages keep most of the time."""


def last_stamp(journal: type[Model]) -> object:
    return _fetch(f"SELECT stamp FROM {journal._meta.db_table} ORDER BY id DESC LIMIT 1")


def current_stamp() -> tuple[object, ...]:
    """Differs after any change, and at midnight, when embargoes end."""
    return last_stamp(Change), timezone.localdate()


def terms_stamp() -> object:
    """Differs after a change to the collection as a whole, such as to its categories or subjects."""
    return _fetch("SELECT stamp FROM gallery_change WHERE item_id = 0")


def changes_after(last: int, most: int) -> dict[int, int]:
    """The item of each of the next changes, oldest first."""
    return dict(Change.objects.filter(pk__gt=last).order_by("pk").values_list("pk", "item_id")[:most])


def _fetch(sql: str) -> object:
    """Every page asks several times, and the ORM would take ten times as long."""
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()


class _Result:
    """Computed by the first thread that wants it, while the others wait."""

    def __init__(self, *arguments: object, **named: object) -> None:
        self._lock = RLock()
        self._found: list[Any] = []

    def get(self, compute: Callable[[], T]) -> T:
        with self._lock:
            if not self._found:
                self._found.append(compute())
        found: T = self._found[0]
        return found


class Version:
    """The state of something at one moment. What is derived from it is kept for as long as it is."""

    def __init__(self) -> None:
        self.results: dict[object, Callable[..., _Result]] = {}
        self.young_until = 0.0

    def is_current(self) -> bool:
        return True

    def is_young(self, items: int) -> bool:
        """A large collection takes long to derive, so under a stream of changes a version serves a while."""
        return items >= LAGGING_FROM_ITEMS and time.monotonic() < self.young_until


V = TypeVar("V", bound=Version)


class Latest(Generic[V]):
    """Holds one version, and has one thread make the next when that is no longer current."""

    def __init__(self, make: Callable[[], V]) -> None:
        self._make, self._lock = make, RLock()
        self._version: V | None = None
        self._retired: WeakSet[V] = WeakSet()

    def get(self) -> V:
        seen = self._version
        if seen is not None and seen.is_current():
            return seen
        with self._lock:
            if self._version is None or self._version is seen or not self._version.is_current():
                self._retire()
                self._version = self._make_next()
            return self._version

    def _make_next(self) -> V:
        started, version = time.monotonic(), self._make()
        lag = min(LAG_PER_SECOND_OF_MAKING * (time.monotonic() - started), LONGEST_LAG_SECONDS)
        version.young_until = time.monotonic() + lag
        return version

    def _retire(self) -> None:
        # Requests may still be using this one. An older one lives on only if its results refer back to it.
        for older in self._retired:
            older.results.clear()
        if self._version is not None:
            self._retired.add(self._version)
        self._version = None


@cache
def _versions_by(stamp: Callable[[], object]) -> Callable[[object], Version]:
    return lru_cache(maxsize=1)(lambda value: Version())


def until_changed(
    entries: int = 4, stamp: Callable[[], object] = current_stamp
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's results until the stamp differs. Callers must not alter them.

    If the first argument is a `Version`, such as a collection, the results last as long as that does.
    """

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        @wraps(compute)
        def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
            if args and isinstance(args[0], Version):
                version, key = args[0], args[1:]
            else:
                version, key = _versions_by(stamp)(stamp()), args
            results = version.results.get(compute) or version.results.setdefault(
                compute, lru_cache(entries)(_Result)
            )
            return results(*key, **kwargs).get(partial(compute, *args, **kwargs))

        return remembered

    return decorate
