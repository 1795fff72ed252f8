"""Descriptions as rows of numbers. They rest in half precision, and are widened a few at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.describing.methods import Method

Rows = NDArray[Any]
# So many numbers stay in the processor's cache while they are worked on.
BLOCK_NUMBERS = 100_000


def decoded(method: Method, data: bytes) -> Rows:
    return widened(np.frombuffer(data, method.dtype))


def widened(rows: Rows) -> Rows:
    """Processors multiply only full floats quickly. OpenCV converts five times as fast as NumPy."""
    if rows.dtype != np.float16:
        return rows
    if rows.size < 10_000:
        return rows.astype(np.float32)
    import cv2

    return np.asarray(cv2.multiply(rows, np.ones(1), dtype=cv2.CV_32F))


def spans(count: int, length: int) -> Iterator[slice]:
    return (slice(start, start + length) for start in range(0, count, length))


def blocks(rows: Rows, length: int) -> Iterator[tuple[slice, Rows]]:
    return ((span, widened(rows[span])) for span in spans(len(rows), length))


def mapped(path: Path) -> Rows:
    return np.asarray(np.load(path, mmap_mode="r"))
