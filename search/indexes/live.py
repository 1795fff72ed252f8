"""Keeps this process's tables level with the database, so that a new picture is found at once."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, Self, TypeVar

from django.conf import settings
from django.db import connection

from search.describing.methods import Method
from search.indexes import files
from search.models import Index

logger = logging.getLogger(__name__)
# While an older index can answer, a query waits only for the check of one this small.
QUICKLY_CHECKED = 2000
RETRY_SECONDS = 60


class Table(Protocol):
    def extended(self, method: Method, rows: list[tuple[int, bytes]]) -> Self:
        """A new table that also holds these (picture id, description) rows."""


T = TypeVar("T", bound=Table)


class Check(threading.Thread):
    """Fetches an index and reads it through, which for a large one takes too long for a query to wait."""

    def __init__(self, index: Index, method: Method, is_repeat: bool) -> None:
        super().__init__(daemon=True)
        self.index, self._method, self._is_repeat = index, method, is_repeat
        self.is_sound = False
        self.start()

    def run(self) -> None:
        fault = files.fault_of(self.index, self._method)
        self._stamps, self._ended_at = files.file_stamps(self.index), time.monotonic()
        self.is_sound = not fault
        if fault:
            logger.warning("The %s index is not used, as %s. It will be rebuilt.", self.index, fault)

    @property
    def is_promising(self) -> bool:
        """Whether the files are here, and nothing speaks against them so far."""
        is_unsuspected = self.is_alive() and not self._is_repeat
        return is_unsuspected and self.index.version == self._method.version and files.is_here(self.index)

    @property
    def has_lapsed(self) -> bool:
        if self.is_alive():
            return False
        is_due = not self.is_sound and time.monotonic() > self._ended_at + RETRY_SECONDS
        return is_due or self._stamps != files.file_stamps(self.index)


class LiveTable(Generic[T]):
    """Opens the method's index if that is sound, and adds what has come since from the database."""

    def __init__(self, method: Method, open_table: Callable[[Method, Index | None], T]) -> None:
        self._method, self._open_table = method, open_table
        self._lock = threading.Lock()
        self._check: Check | None = None
        self._open(None)

    def current(self) -> T:
        with self._lock:
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT (SELECT max(id) FROM search_description), "
                    "(SELECT folder FROM search_index WHERE method = %s)",
                    [self._method.name],
                )
                newest, folder = cursor.fetchone()
            if (index := self._best_index(folder)) is not self._index:
                self._open(index)
            if (newest or 0) > self._last_description:
                self._catch_up(newest)
            return self._table

    def _best_index(self, folder: str | None) -> Index | None:
        check = self._check
        is_known = check is not None and check.index.folder == folder
        if check is None or not is_known or check.has_lapsed:
            index = Index.objects.filter(method=self._method.name).first() if folder else None
            check = self._check = Check(index, self._method, is_repeat=is_known) if index else None
        if check is None:
            return None
        older = self._index if self._index and self._index.folder != check.index.folder else None
        if check.index.size < (QUICKLY_CHECKED if older else settings.ESTIMATE_FROM):
            check.join()
        is_promising = not older and check.is_promising
        return check.index if is_promising or check.is_sound else older

    def _open(self, index: Index | None) -> None:
        self._index, self._table = index, self._open_table(self._method, None)
        self._last_indexed = self._last_description = 0
        # The files may be damaged, or a rebuild may just have replaced them. Either way, a check will tell.
        with suppress(OSError, ValueError, EOFError):
            if index:
                self._table = self._open_table(self._method, index)
                self._last_indexed = self._last_description = index.last_description

    def _catch_up(self, newest: int) -> None:
        """What there is no room for waits for the next index, and counts as not examined until then."""
        last = min(newest, files.id_beyond(self._method, self._last_indexed, self._method.room) or newest)
        added = files.descriptions_of(self._method, after=self._last_description).filter(pk__lte=last)
        if rows := [(picture, bytes(data)) for picture, data in added.values_list("picture_id", "data")]:
            self._table = self._table.extended(self._method, rows)
        self._last_description = last
