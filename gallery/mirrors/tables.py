"""What a mirror holds at one moment."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gallery.mirrors.journal import Mark

Columns = dict[str, NDArray[Any]]
Entry = tuple[Any, ...]


class Entries:
    """Values that many rows share, such as a creator's names, each held once. An entry keeps its number."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.all = list(entries)
        self._numbers = {entry: number for number, entry in enumerate(self.all)}
        self._derived: dict[object, NDArray[Any]] = {}
        self._lock = Lock()

    def number_of(self, entry: Entry) -> int:
        if entry not in self._numbers:
            self._numbers[entry] = len(self.all)
            self.all.append(entry)
        return self._numbers[entry]

    def each(self, function: Callable[..., object], dtype: DTypeLike) -> NDArray[Any]:
        """The function of every entry. It is called only for those that are new to it."""
        with self._lock:
            known = self._derived.get(function, np.empty(0, dtype))
            new = np.fromiter((function(*entry) for entry in self.all[len(known) :]), dtype)
            self._derived[function] = np.concatenate([known, new])
            return self._derived[function]


@dataclass(frozen=True)
class Table:
    """Never altered. Holds hidden items too, so nothing may be shown from it but through a `Collection`."""

    columns: Columns
    entries: Entries
    mark: Mark
    basis: str

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.columns[column]

    def where(self, is_wanted: NDArray[np.bool_]) -> "Table":
        rows = np.flatnonzero(is_wanted)
        return replace(self, columns={name: column.take(rows, 0) for name, column in self.columns.items()})
