"""A picture's keypoints, and their stored form of 16 bytes each."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices, Mask
from search.vision.keypoints.vocabulary import vocabulary

Points = NDArray[np.complex64]
"""x + iy, where the picture's longer side has length 1. To turn and scale them is then to multiply."""
Records = NDArray[np.void]

RECORD = np.dtype(
    [("x", "<u2"), ("y", "<u2"), ("angle", "u1"), ("size", "u1"), ("word", "<u2"), ("signature", "<u8")]
)
POSITION_STEPS, ANGLE_STEPS, STEPS_PER_OCTAVE = 65535, 256, 16


@dataclass(frozen=True, eq=False)
class Keypoints:
    """The most telling ones come first."""

    positions: Points
    frames: Points
    """Each keypoint's diameter and direction, as a vector."""
    vectors: Floats

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, which: slice | Mask | Indices) -> Self:
        return type(self)(self.positions[which], self.frames[which], self.vectors[which])

    def within(self, corner: complex, size: complex) -> Self:
        """Those in a rectangle, as if it were a picture of its own."""
        shifted, longest = self.positions - corner, max(size.real, size.imag)
        x, y = shifted.real, shifted.imag
        inside = (x >= 0) & (x < size.real) & (y >= 0) & (y < size.imag)
        return type(self)(shifted / longest, self.frames / longest, self.vectors)[inside]

    def packed(self) -> NDArray[np.uint8]:
        """One blank record leads, so that a picture without keypoints still has a description."""
        stored = np.zeros(len(self) + 1, RECORD)
        records = stored[1:]
        records["x"] = np.rint(self.positions.real * POSITION_STEPS)
        records["y"] = np.rint(self.positions.imag * POSITION_STEPS)
        records["angle"] = np.rint(np.angle(self.frames) / (2 * np.pi) * ANGLE_STEPS) % ANGLE_STEPS
        records["size"] = np.rint(-np.log2(np.abs(self.frames)) * STEPS_PER_OCTAVE).clip(0, 255)
        records["word"] = words = vocabulary().nearest_words(self.vectors, 1)[:, 0]
        records["signature"] = vocabulary().signatures(self.vectors, words)
        return stored.view(np.uint8)

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        records = records_in(data)
        return cls(
            ((records["x"] + 1j * records["y"]) / POSITION_STEPS).astype(np.complex64),
            frames_of(records),
            vocabulary().restore(records["word"].astype(np.int64), records["signature"]),
        )


def records_in(data: bytes) -> Records:
    return np.frombuffer(data, RECORD)[1:]


def frames_of(records: Records) -> Points:
    sizes = np.exp2(records["size"] / -STEPS_PER_OCTAVE)
    return np.asarray(sizes * np.exp(2j * np.pi / ANGLE_STEPS * records["angle"]), np.complex64)
