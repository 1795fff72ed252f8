"""The keypoints' inverted file: mapped segments on disk, followed by the pictures that have come since."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from search.describing.methods import KEYPOINTS, Method
from search.indexes import files
from search.indexes.live import LiveTable
from search.indexes.rows import mapped
from search.models import Index
from search.vision.keypoints.inverted import Segment

# A segment is sorted in memory, which takes about 250 MB at this size.
PICTURES_PER_SEGMENT = 4000
PARTS = ("starts", "signatures", "postings")


@dataclass(frozen=True, eq=False)
class KeypointTable:
    indexed: tuple[Segment, ...] = ()
    recent: tuple[Segment, ...] = ()

    @classmethod
    def open(cls, method: Method, index: Index | None) -> Self:
        if index is None:
            return cls()
        folder, count = files.folder_of(index), len(index.checksums) // len(PARTS)
        return cls(tuple(_mapped(folder, number) for number in range(count)))

    def extended(self, method: Method, rows: list[tuple[int, bytes]]) -> Self:
        """Segments of like size are merged, so an import leaves few of them and sorts little twice."""
        recent = [*self.recent, Segment.of(rows)]
        while len(recent) > 1 and len(recent[-2]) <= 2 * len(recent[-1]):
            recent[-2:] = [recent[-2] + recent[-1]]
        return type(self)(self.indexed, tuple(recent))

    @property
    def segments(self) -> tuple[Segment, ...]:
        return self.indexed + self.recent


@cache
def live_keypoints() -> LiveTable[KeypointTable]:
    return LiveTable(KEYPOINTS, KeypointTable.open)


def write_keypoints(method: Method, index: Index, folder: Path) -> None:
    index.size = 0
    for number, pictures in enumerate(files.batches(method, index, PICTURES_PER_SEGMENT)):
        segment = Segment.of(pictures)
        for part in PARTS:
            np.save(_path(folder, number, part), getattr(segment, part))
        index.size += len(pictures)


def _mapped(folder: Path, number: int) -> Segment:
    return Segment(*(mapped(_path(folder, number, part)) for part in PARTS))


def _path(folder: Path, number: int, part: str) -> Path:
    return folder / f"{number}-{part}.npy"
