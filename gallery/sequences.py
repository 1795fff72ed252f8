"""Batches, samples and groups of a long run of values."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol, Self, TypeVar


class Sliceable(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> Self: ...


T = TypeVar("T")
S = TypeVar("S", bound=Sliceable)


def batched(values: Iterable[T], size: int) -> Iterator[list[T]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    rest = iter(values)
    while batch := list(islice(rest, size)):
        yield batch


def thinned(values: S, most: int) -> S:
    """An even sample of a list or an array."""
    return values[:: len(values) // most + 1]


def grouped(pairs: Iterable[tuple[int, T]]) -> dict[int, list[T]]:
    """The values of each key. Any other key gives an empty list."""
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
