"""The inverted file: for each visual word, the keypoints that have it. A query reads only a few lists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices, Mask
from search.vision.keypoints.consensus import Matches
from search.vision.keypoints.points import RECORD, Keypoints, Records, frames_of, records_in
from search.vision.keypoints.vocabulary import WORDS, Signatures, vocabulary

POSTING = np.dtype([("picture", "<u4"), ("x", "u1"), ("y", "u1"), ("angle", "u1"), ("size", "u1")])
MOST_DIFFERING_BITS = 20
BIT_TOLERANCE = 14
DIRECTIONS = 12


class Reach(NamedTuple):
    """How hard a search tries. Its cost stays within these, however large the collection."""

    keypoints: int
    words_per_keypoint: int
    postings: int
    pictures: int


@dataclass(frozen=True, eq=False)
class Segment:
    """The lists for some of the pictures. Those of word `w` run from `starts[w]` to `starts[w + 1]`."""

    starts: Indices
    signatures: Signatures
    postings: Records

    @classmethod
    def of(cls, pictures: Sequence[tuple[int, bytes]]) -> Self:
        """From each picture's id and packed keypoints."""
        each = [records_in(data) for _, data in pictures]
        records = np.frombuffer(b"".join(part.data for part in each), RECORD)
        postings = np.empty(len(records), POSTING)
        postings["picture"] = np.repeat([picture for picture, _ in pictures], [len(part) for part in each])
        postings["x"], postings["y"] = records["x"] >> 8, records["y"] >> 8
        postings["angle"], postings["size"] = records["angle"], records["size"]
        return cls._sorted(records["word"], records["signature"], postings)

    def __len__(self) -> int:
        return len(self.signatures)

    def __add__(self, other: Self) -> Self:
        words = [np.repeat(np.arange(WORDS, dtype=np.uint16), np.diff(part.starts)) for part in (self, other)]
        return self._sorted(
            np.concatenate(words),
            np.concatenate([self.signatures, other.signatures]),
            np.concatenate([self.postings, other.postings]),
        )

    def lengths(self, words: Indices) -> Indices:
        return self.starts[words + 1] - self.starts[words]

    def near(self, words: Indices, signatures: Signatures) -> tuple[Indices, Records, NDArray[np.uint8]]:
        """The postings under these words with nearly these signatures: (which pair, posting, bits apart)."""
        lengths = self.lengths(words)
        ends = np.cumsum(lengths)
        rows = np.repeat(self.starts[words + 1] - ends, lengths)
        rows += np.arange(len(rows))
        differing = np.bitwise_count(self.signatures.take(rows) ^ np.repeat(signatures, lengths))
        close = np.flatnonzero(differing <= MOST_DIFFERING_BITS)
        return np.searchsorted(ends, close, side="right"), self.postings.take(rows[close]), differing[close]

    @classmethod
    def _sorted(cls, words: NDArray[np.uint16], signatures: Signatures, postings: Records) -> Self:
        order = np.argsort(words, kind="stable")
        starts = np.append(0, np.cumsum(np.bincount(words, minlength=WORDS)))
        return cls(starts, signatures.take(order), postings.take(order))


def shortlist(
    query: Keypoints, segments: Sequence[Segment], admits: Callable[[Indices], Mask], reach: Reach
) -> dict[int, float]:
    """The pictures whose keypoints agree with the query's in look and layout, and how well, best first.

    Only the pictures whose ids are admitted get votes, so no other can crowd them out.
    """
    if not segments or not len(query):
        return {}
    askers, words = _words_to_read(query, segments, reach)
    signatures = vocabulary().signatures(query.vectors[askers], words)
    found = [segment.near(words, signatures) for segment in segments]
    asked, postings, differing = (np.concatenate(column) for column in zip(*found, strict=True))
    kept = np.flatnonzero(admits(postings["picture"].astype(np.int64)))
    askers, postings = askers[asked[kept]], postings.take(kept)
    pictures, owners = np.unique(postings["picture"], return_inverse=True)
    # A keypoint that finds its like everywhere, as a plain corner does, says little.
    rarity = np.log1p(len(pictures) / np.bincount(askers)[askers]) / np.log1p(len(pictures))
    matches = Matches(
        query.positions[askers],
        ((postings["x"] + 0.5 + 1j * (postings["y"] + 0.5)) / 256).astype(np.complex64),
        frames_of(postings) / query.frames[askers],
        (rarity * np.exp(-((differing[kept] / BIT_TOLERANCE) ** 2))).astype(np.float32),
    )
    promising = np.argsort(-_votes(matches, owners, len(pictures)), kind="stable")[: reach.pictures]
    support = {
        int(pictures[owner]): float(matches[np.flatnonzero(owners == owner)].consensus().weights.sum())
        for owner in promising
    }
    return dict(sorted(support.items(), key=lambda entry: -entry[1]))


def _words_to_read(query: Keypoints, segments: Sequence[Segment], reach: Reach) -> tuple[Indices, Indices]:
    """Keypoints, and a word for each. If not all can be read, near words and short lists come first."""
    words = vocabulary().nearest_words(query.vectors[: reach.keypoints], reach.words_per_keypoint)
    lengths = np.sum([segment.lengths(words) for segment in segments], axis=0)
    order = np.argsort(lengths * np.arange(1, reach.words_per_keypoint + 1), axis=None)
    chosen = order[np.cumsum(lengths.flat[order]) <= reach.postings]
    chosen = chosen[np.argsort(words.flat[chosen])]
    return chosen // reach.words_per_keypoint, words.flat[chosen]


def _votes(matches: Matches, owners: Indices, count: int) -> Floats:
    """By how much each picture's matches favour one direction. Chance matches favour none."""
    directions = np.floor(np.angle(matches.turns) / (2 * np.pi) * DIRECTIONS).astype(int) % DIRECTIONS
    votes = np.bincount(owners * DIRECTIONS + directions, matches.weights, count * DIRECTIONS)
    votes = votes.reshape(count, DIRECTIONS)
    votes = votes + np.roll(votes, 1, axis=1)
    return np.asarray(votes.max(axis=1) - votes.mean(axis=1), np.float32)
