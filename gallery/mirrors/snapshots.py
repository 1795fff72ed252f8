"""Tables as files, from which a process starts in a moment. The database can always make them again."""

import json
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from django.conf import settings
from numpy.lib.npyio import NpzFile
from numpy.typing import DTypeLike, NDArray

from gallery import disk, storage
from gallery.mirrors.journal import Mark, Witness
from gallery.mirrors.tables import Entries, Table

VERSION = 1
"""Raise it when a mirror's query gives other values under the same columns."""
UNUSABLE = (OSError, EOFError, BadZipFile, KeyError, ValueError)


def write(name: str, table: Table) -> None:
    older = _files(name)
    facts = {"version": VERSION, "mark": table.mark, "basis": table.basis}
    arrays = table.columns | {"facts": _encoded(facts), "entries": _encoded(table.entries.all)}
    with disk.scratch_path() as partial:
        with partial.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
        storage.keep(partial, _folder() / f"{name}.{secrets.token_hex(8)}.npz")
    for kept in older:
        storage.remove(kept.path)


def read(name: str, columns: Mapping[str, DTypeLike]) -> Table | None:
    with suppress(*UNUSABLE), _opened(name, columns) as (file, mark, basis):
        entries = Entries(map(tuple, _decoded(file["entries"])))
        return Table({column: file[column] for column in columns}, entries, mark, basis)
    return None


def mark_of(name: str, columns: Mapping[str, DTypeLike], basis: str) -> Mark:
    """Empty if there is no file of any use."""
    with suppress(*UNUSABLE), _opened(name, columns) as (_, mark, own_basis):
        return mark if own_basis == basis else []
    return []


def discard_all() -> None:
    storage.remove(_folder())


@contextmanager
def _opened(name: str, columns: Mapping[str, DTypeLike]) -> Iterator[tuple[NpzFile, Mark, str]]:
    newest = max(_files(name), key=lambda kept: kept.written_at).path
    with storage.fetch(newest).open("rb") as stream, np.load(stream) as file:
        facts = _decoded(file["facts"])
        if facts["version"] != VERSION or not set(columns) <= set(file):
            raise ValueError(f"{newest} is from another version")
        yield file, [Witness(*witness) for witness in facts["mark"]], facts["basis"]


def _files(name: str) -> list[storage.Kept]:
    return list(storage.under(_folder(), f"{name}."))


def _folder() -> Path:
    return settings.HOME / "listings"


def _encoded(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def _decoded(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())
