"""Load each heavy thing on first use."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Loaded = TypeVar("Loaded")


def once(load: Callable[[*Arguments], Loaded]) -> Callable[[*Arguments], Loaded]:
    """Like `functools.cache`, but other threads wait for a load under way. A failure is not remembered."""
    remembered: Callable[..., Loaded] = cache(load)
    lock = Lock()

    def wait_for(*arguments: *Arguments) -> Loaded:
        with lock:
            return remembered(*arguments)

    return wait_for
