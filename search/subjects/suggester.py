"""What the ways of suggesting have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from search.describing.methods import Method
from search.vision.arrays import Floats

MOST_SUBJECTS = 4
LEAST_CONFIDENCE = 0.6

T = TypeVar("T")
Guesses = dict[int, float]
"""The confidence in each subject, by its id."""


@dataclass(frozen=True)
class Suggester:
    version: str
    """Items are considered again when it changes."""
    reads: Method
    guess: Callable[[Sequence[bytes]], list[Guesses]]
    """Takes pictures' stored descriptions. Call it in a transaction, as it may add subjects."""


def surest(confidences: Floats, subjects: Sequence[T]) -> dict[T, float]:
    """The few subjects that are sure enough to suggest, best first."""
    best = np.argsort(-confidences)[:MOST_SUBJECTS]
    return {subjects[n]: float(confidences[n]) for n in best if confidences[n] >= LEAST_CONFIDENCE}
