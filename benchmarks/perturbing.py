"""Descriptors that lie around real ones, and vary in the directions in which real ones do."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices, unit
from search.vision.keypoints.points import RECORD, records_in

OWN, NEIGHBOUR, SPREAD, NOISE = 0.75, 0.3, 0.45, 0.2
NEIGHBOURS = 20


class Embeddings:
    """A real vector, drawn towards one of its neighbours, plus noise with the real vectors' covariance."""

    def __init__(self, real: NDArray[Any]) -> None:
        self._mean = real.mean(axis=0, dtype=np.float32)
        self._centred = centred = real - self._mean
        self._near = np.argsort(-unit(centred) @ unit(centred).T, axis=1)[:, 1 : NEIGHBOURS + 1]
        variances, axes = np.linalg.eigh(np.cov(centred.T))
        variances = SPREAD**2 * variances.clip(0) + NOISE**2 * variances.mean()
        self._mixing = (axes * np.sqrt(variances)).T.astype(np.float32)

    def around(self, rows: Indices, random: np.random.Generator) -> Floats:
        neighbours = self._near[rows, random.integers(self._near.shape[1], size=len(rows))]
        noise = random.standard_normal((len(rows), len(self._mixing)), np.float32) @ self._mixing
        return unit(self._mean + OWN * self._centred[rows] + NEIGHBOUR * self._centred[neighbours] + noise)


def palettes(real: NDArray[np.uint8], rows: Indices, random: np.random.Generator) -> NDArray[np.uint8]:
    """Up to a third of another picture's colours are mixed in, and every share is changed a little."""
    other = random.uniform(0, 1 / 3, (len(rows), 1)).astype(np.float32)
    shares = (1 - other) * np.square(real[rows], dtype=np.float32)
    shares += other * np.square(real[random.integers(len(real), size=len(rows))], dtype=np.float32)
    shares *= 0.5 + random.random(shares.shape, np.float32)
    return np.asarray(np.rint(255 * unit(np.sqrt(shares))), np.uint8)


class Keypoints:
    """As many as the real picture has, drawn from all real ones, with a quarter of their bits turned."""

    def __init__(self, real: list[bytes]) -> None:
        self._counts = [len(records_in(data)) for data in real]
        self._pool = np.concatenate([records_in(data) for data in real])

    def like(self, row: int, random: np.random.Generator) -> bytes:
        records = self._pool[random.integers(len(self._pool), size=self._counts[row])]
        bits = random.integers(2**64, size=(2, len(records)), dtype=np.uint64)
        records["signature"] ^= bits[0] & bits[1]
        return bytes(RECORD.itemsize) + records.tobytes()
