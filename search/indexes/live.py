"""Keeps this process's tables level with the database, so that a new picture is found at once."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, Protocol, Self, TypeVar

from django.db import connection

from search.describing.methods import Method
from search.indexes import files
from search.models import Index

logger = logging.getLogger(__name__)


class Table(Protocol):
    def extended(self, method: Method, rows: list[tuple[int, bytes]]) -> Self:
        """A new table that also holds these (picture id, description) rows."""


T = TypeVar("T", bound=Table)


class LiveTable(Generic[T]):
    """Opens the method's index if that is sound, and adds the rest from the database."""

    def __init__(self, method: Method, open_table: Callable[[Method, Index | None], T]) -> None:
        self._method, self._open_table = method, open_table
        self._lock = threading.Lock()
        self._index: Index | None = None
        self._opened: object = None
        self._last_description = 0
        self._table = open_table(method, None)

    def current(self) -> T:
        with self._lock:
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT (SELECT max(id) FROM search_description), "
                    "(SELECT folder FROM search_index WHERE method = %s)",
                    [self._method.name],
                )
                newest, folder = cursor.fetchone()
            if self._opened != (folder, self._index and files.file_stamps(self._index)):
                self._reopen(folder)
            if (newest or 0) > self._last_description:
                added = files.descriptions_of(self._method, after=self._last_description).filter(
                    pk__lte=newest
                )
                if rows := [
                    (picture, bytes(data)) for picture, data in added.values_list("picture_id", "data")
                ]:
                    self._table = self._table.extended(self._method, rows)
                self._last_description = newest
            return self._table

    def _reopen(self, folder: str | None) -> None:
        index = self._index = Index.objects.filter(method=self._method.name).first()
        self._opened = (folder, index and files.file_stamps(index))
        try:
            if index and (fault := files.fault_of(index, self._method)):
                logger.warning("The %s index is not used, as %s. It will be rebuilt.", index, fault)
                index = None
            self._table = self._open_table(self._method, index)
        except OSError:
            # A rebuild has just replaced the files. The next query opens the new ones.
            index, self._table = None, self._open_table(self._method, None)
        self._last_description = index.last_description if index else 0
