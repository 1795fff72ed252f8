"""Reads the full-text index for a visitor, who never waits for it, and never finds withdrawn text."""

import threading
import time
from collections.abc import Sequence
from functools import partial

import numpy as np
from django.db import DatabaseError

from gallery.changes import until_changed
from gallery.database import atomic_within
from search.words import index, store
from search.words.lexemes import AnyOf
from search.words.records import records_of
from search.words.store import Ids

MOST_TAKEN_IN = 500
MOST_CHECKED = 200
PATIENCE_MILLISECONDS = 50
REST_SECONDS = 1.0


class Helper:
    """Takes in a few changes on the worker's behalf, so that an edit is found at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.rests_until = 0.0

    def help(self) -> None:
        if time.monotonic() >= self.rests_until and self._lock.acquire(timeout=PATIENCE_MILLISECONDS / 1000):
            try:
                self.rests_until = 0.0 if _takes_in_all() else time.monotonic() + REST_SECONDS
            finally:
                self._lock.release()


helper = Helper()


def current_progress() -> int:
    """How far the index has got, after a little help if it was behind."""
    if (progress := index.progress()) >= _newest_change():
        return progress
    helper.help()
    return index.progress()


@until_changed(entries=32)
def matching(queries: tuple[AnyOf, ...], progress: int) -> list[Ids]:
    """For each query, the items that match it. Of those that changed after `progress`, some may be missed."""
    found = store.matching(queries)
    if progress >= _newest_change():
        return found
    return _without_outdated(queries, found, _changed_after(progress))


def _takes_in_all() -> bool:
    try:
        return index.take_in(MOST_TAKEN_IN, partial(atomic_within, PATIENCE_MILLISECONDS)) < MOST_TAKEN_IN
    except DatabaseError:
        # Another writer has the turn, or the disk is full.
        return False


def _without_outdated(queries: Sequence[AnyOf], found: list[Ids], changed: Ids) -> list[Ids]:
    """The first few matches that have changed since are checked against their records. The others go."""
    outdated = [np.isin(ids, changed, kind="table") for ids in found]
    doubtful = np.unique(np.concatenate([ids[is_old] for ids, is_old in zip(found, outdated, strict=True)]))
    records = records_of(doubtful[:MOST_CHECKED].tolist()) if len(doubtful) else {}
    checked = []
    for runs, ids, is_old in zip(queries, found, outdated, strict=True):
        holding = [pk for pk, record in records.items() if any(run.text in f" {record} " for run in runs)]
        checked.append(np.concatenate([ids[~is_old], np.array(holding, np.int64)]))
    return checked


_newest_change = until_changed()(index.newest_change)
_changed_after = until_changed(entries=1)(store.changed_after)
