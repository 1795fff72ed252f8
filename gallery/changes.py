"""Caches that follow the `Change` table, which `gallery.triggers` keeps."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from django.db import connection
from django.utils import timezone

P = ParamSpec("P")
T = TypeVar("T")


def current_stamp() -> tuple[object, ...]:
    """Differs after any change, and at midnight, when embargoes end."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT stamp FROM gallery_change ORDER BY id DESC LIMIT 1")
        return cursor.fetchone(), timezone.localdate()


def until_changed(entries: int = 4) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's results until the collection changes. Callers must not alter them."""

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(maxsize=1)
        def memo_for(stamp: object) -> Callable[..., T]:
            return lru_cache(maxsize=entries)(compute)

        @wraps(compute)
        def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
            return memo_for(current_stamp())(*args, **kwargs)

        return remembered

    return decorate
