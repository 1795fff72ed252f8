"""The backup file: a tar archive, written and read once from start to end, in which everything is checked."""

import hashlib
import io
import re
import shutil
import tarfile
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

FORMAT = 1
OPENING, CLOSING = "likeness-backup.json", "complete.json"
ORIGINAL = re.compile(r"originals/([0-9a-f]{64})\.([a-z0-9]{1,10})")
ROWS = re.compile(r"tables/(\w+)/[0-9]+\.msgpack")
TRANSLATION = r"^locale/[\w@-]+/LC_MESSAGES/\w+\.[pm]o$"
BLOCK_BYTES = 1 << 20
NOT_A_BACKUP = "This is not a backup made by `likeness backup`, or its start is damaged."
TOO_NEW = "This backup was made by a newer version of Likeness. Upgrade, and restore it then."

M = TypeVar("M", bound=BaseModel)


class UnusableBackup(Exception):
    """The message says why."""


class Damaged(UnusableBackup):
    def __init__(self, sign: object) -> None:
        super().__init__(f"The backup is damaged or incomplete ({sign}). Copy it again, or use another.")


class Version(BaseModel):
    """All that every format's opening is sure to have."""

    format: int


class Opening(Version):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    made_at: str
    migrations: list[tuple[str, str]]
    """The last of each app."""
    columns: dict[str, list[str]]
    translations: dict[Annotated[str, StringConstraints(pattern=TRANSLATION)], bytes] = {}
    """By their paths in the home."""


class Closing(BaseModel):
    rows: dict[str, int]
    last_ids: dict[str, int]
    originals: int
    damaged: list[str]
    """The checksums of originals that were not sound when they were saved."""


class _Digesting:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.digest = file, hashlib.sha256()

    def read(self, size: int = -1, /) -> bytes:
        self.digest.update(block := self._file.read(size))
        return block


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._tar = tarfile.TarFile(fileobj=file, mode="w", copybufsize=BLOCK_BYTES)

    def add(self, name: str, content: bytes) -> None:
        self._add(name, io.BytesIO(content), len(content), {"comment": _checksum(name, content)})

    def add_original(self, name: str, file: IO[bytes]) -> str:
        """Returns its SHA-256."""
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        self._add(f"originals/{name}", source := _Digesting(file), size, {})
        return source.digest.hexdigest()

    def close(self, closing: Closing) -> None:
        self.add(CLOSING, closing.model_dump_json().encode())
        self._tar.close()

    def _add(self, name: str, content: io.BytesIO | _Digesting, size: int, headers: dict[str, str]) -> None:
        entry = tarfile.TarInfo(name)
        entry.size, entry.mode, entry.mtime, entry.pax_headers = size, 0o600, int(time.time()), headers
        self._tar.addfile(entry, content)
        _forget_members(self._tar)


@dataclass(frozen=True)
class Member:
    name: str
    file: IO[bytes]
    checksum: str

    def read(self) -> bytes:
        if _checksum(self.name, content := self.file.read()) != self.checksum:
            raise Damaged(f"{self.name} has the wrong checksum")
        return content

    def parse(self, kind: type[M]) -> M:
        self.file.seek(0)
        try:
            return kind.model_validate_json(self.read())
        except ValidationError as error:
            raise Damaged(f"{self.name} cannot be read") from error

    def copy_to(self, path: Path) -> str:
        """Returns its SHA-256."""
        with path.open("wb") as target:
            shutil.copyfileobj(source := _Digesting(self.file), target, BLOCK_BYTES)
        return source.digest.hexdigest()


def open_backup(file: IO[bytes]) -> tuple[Opening, Iterator[Member]]:
    """Reading the other members may raise TarError."""
    try:
        members = _members(tarfile.TarFile(fileobj=file))
        if (first := next(members, None)) is None or first.name != OPENING:
            raise UnusableBackup(NOT_A_BACKUP)
        if first.parse(Version).format > FORMAT:
            raise UnusableBackup(TOO_NEW)
        return first.parse(Opening), members
    except tarfile.TarError as error:
        raise UnusableBackup(f"{NOT_A_BACKUP} If it has been compressed, unpack that first.") from error


def _members(tar: tarfile.TarFile) -> Iterator[Member]:
    while entry := tar.next():
        _forget_members(tar)
        if not entry.isfile() or (file := tar.extractfile(entry)) is None:
            raise UnusableBackup(NOT_A_BACKUP)
        yield Member(entry.name, file, entry.pax_headers.get("comment", ""))


def _checksum(name: str, content: bytes) -> str:
    return f"crc32 {zlib.crc32(content, zlib.crc32(name.encode(errors='replace'))):08x}"


def _forget_members(tar: tarfile.TarFile) -> None:
    """It keeps a list of all that it has seen, which would grow with the collection."""
    tar.members.clear()  # type: ignore[attr-defined]
