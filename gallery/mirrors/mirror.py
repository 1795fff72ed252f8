"""Keeps the rows of one query in memory."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

import numpy as np
from django.db.models import QuerySet
from numpy.typing import DTypeLike, NDArray

from gallery.changes import last_stamp
from gallery.mirrors import snapshots
from gallery.mirrors.journal import CHANGES, Journal
from gallery.mirrors.tables import Columns, Entries, Entry, Table

ROWS_PER_FETCH = 5000
ROWS_PER_SNAPSHOT = 10_000
"""A process reads this many in a moment, so fewer are not worth a new file."""


@dataclass(eq=False)
class Mirror:
    """Its rows are in the order of their keys, and those of one key in the query's order."""

    name: str
    columns: Mapping[str, DTypeLike]
    """The first is the journal's key. A last one named `entry` numbers all the further values of a row."""
    query: Callable[[], QuerySet[Any, Any]]
    """A `values_list` whose first field has the first column's name."""
    journal: Journal = CHANGES
    basis: Callable[[], object] = str
    """Whatever else the query depends on. When that differs, everything is read again."""
    convert: Callable[..., Entry] | None = None

    _held: tuple[object, Table] | None = field(default=None, init=False)
    _lock: Lock = field(default_factory=Lock, init=False)

    def current(self) -> Table:
        stamp = last_stamp(self.journal.model)
        with self._lock:
            if not self._held or self._held[0] != stamp:
                self._held = stamp, self._level(self._held[1] if self._held else self._snapshot())
            return self._held[1]

    def load(self) -> Table:
        """From the database alone."""
        mark, basis, entries = self.journal.mark(), str(self.basis()), Entries()
        return Table(self._read(None, entries), entries, mark, basis)

    def refresh_snapshot(self) -> None:
        """Write one if a starting process would otherwise have much to read."""
        changed = self.journal.keys_since(snapshots.mark_of(self.name, self.columns, str(self.basis())))
        unread = [self.journal.changes, self.query()] if changed is None else [changed]
        if any(rows.order_by()[ROWS_PER_SNAPSHOT:].exists() for rows in unread):
            self.journal.begin()
            snapshots.write(self.name, self._level(self._snapshot()))

    def _snapshot(self) -> Table | None:
        return snapshots.read(self.name, self.columns)

    def _level(self, old: Table | None) -> Table:
        # The mark comes first, so whatever changes during the reading is read again next time.
        mark = self.journal.mark()
        changed = self.journal.keys_since(old.mark) if old and old.basis == str(self.basis()) else None
        if old is None or changed is None:
            return self.load()
        keys, fresh = np.fromiter(changed, np.int64), self._read(changed, old.entries)
        is_kept = ~np.isin(old[self._key], np.union1d(keys, fresh[self._key]))
        if is_kept.all() and not len(fresh[self._key]):
            return replace(old, mark=mark)
        positions = self._positions(old[self._key][is_kept], fresh)
        columns = {name: np.insert(old[name][is_kept], positions, fresh[name], 0) for name in self.columns}
        return replace(old, columns=columns, mark=mark)

    def _read(self, keys: QuerySet[Any] | None, entries: Entries) -> Columns:
        rows = self.query() if keys is None else self.query().filter(**{f"{self._key}__in": keys})
        records = self._records(rows, entries)
        order = np.argsort(records[self._key], kind="stable")
        return {name: records[name][order] for name in self.columns}

    def _positions(self, kept_keys: NDArray[Any], fresh: Columns) -> NDArray[np.intp]:
        """Before which of the kept rows each fresh one belongs."""
        return np.searchsorted(kept_keys, fresh[self._key])

    def _records(self, query: QuerySet[Any, Any], entries: Entries) -> NDArray[np.void]:
        rows: Iterator[Entry] = query.iterator(ROWS_PER_FETCH)
        if convert := self.convert:
            rows = (convert(*row) for row in rows)
        if "entry" in self.columns:
            plain = len(self.columns) - 1
            rows = ((*row[:plain], entries.number_of(row[plain:])) for row in rows)
        return np.fromiter(rows, np.dtype(list(self.columns.items())))

    @property
    def _key(self) -> str:
        return next(iter(self.columns))
