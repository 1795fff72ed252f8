"""Load each heavy thing on first use."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Loaded = TypeVar("Loaded")
_forgetters: list[Callable[[], None]] = []


def once(load: Callable[[*Arguments], Loaded]) -> Callable[[*Arguments], Loaded]:
    """Like `functools.cache`, but other threads wait for a load under way. A failure is not remembered."""
    remembered, lock = cache(load), Lock()
    _forgetters.append(remembered.cache_clear)

    def wait_for(*arguments: *Arguments) -> Loaded:
        with lock:
            return remembered(*arguments)

    return wait_for


def unload_all() -> None:
    """Give the memory back. Each thing is loaded again when it is next needed."""
    for forget in _forgetters:
        forget()
