"""Ranks pictures by how like some examples they are, following the shape of the collection around them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from search.vision.arrays import Floats, Indices, Mask, unit

NEIGHBOURHOOD = 400
"""How many of the nearest pictures are ranked a second time, through their links with each other."""

LINKS = 20
SOFTNESS = 0.08
ONE_SIDED = 0.02
ONWARD = 0.88
STEPS = 20
GOOD_MATCH = 0.3


class Likeness(NamedTuple):
    scores: Floats
    firm: Mask


def joined(parts: Sequence[Floats], weights: Sequence[float]) -> Floats:
    """Join several methods' centred unit vectors, so that a cosine is the weighted mean of theirs."""
    return np.hstack([share * part for share, part in zip(_shares(weights), parts, strict=True)])


def parted(direction: Floats, widths: Sequence[int], weights: Sequence[float]) -> list[Floats]:
    """For each method, what to multiply its vectors by, so that the products add up to the joined one."""
    pieces = np.split(direction, np.cumsum(widths)[:-1])
    return [share * piece for share, piece in zip(_shares(weights), pieces, strict=True)]


def _shares(weights: Sequence[float]) -> Floats:
    return np.sqrt(np.array(weights, np.float32) / sum(weights))


def likeness(
    liked: Floats,
    unliked: Floats,
    along: Callable[[Floats], Floats],
    vectors: Callable[[Indices], Floats],
    follows_links: bool = True,
) -> Likeness:
    """Score some candidates from 0 to 1, against the joined vectors of the examples.

    The candidates may be too many to join: `along(v)` gives each one's product with v, and `vectors(rows)`
    the vectors of a few. For an array `c`, they are `c.__matmul__` and `c.__getitem__`.
    """
    cosines = along(unit(liked.mean(axis=0) - (0.5 * unliked.mean(axis=0) if len(unliked) else 0)))
    if follows_links and len(cosines) > LINKS:
        near = np.argpartition(-cosines, min(NEIGHBOURHOOD, len(cosines) - 1))[:NEIGHBOURHOOD]
        near = near[np.lexsort((near, -cosines[near]))]
        nodes = np.vstack([liked, unliked, vectors(near)])
        sources = np.zeros(len(nodes), np.float32)
        sources[: len(liked)], sources[len(liked) : len(liked) + len(unliked)] = 1, -1
        received = diffused(links(nodes @ nodes.T), sources)[-len(near) :]
        # The same scores in a new order, so that the neighbourhood still leads smoothly into the rest.
        cosines[near[np.argsort(-received, kind="stable")]] = cosines[near]
    return Likeness(np.clip((1 + cosines) / 2, 0, 1), cosines >= GOOD_MATCH)


def links(cosines: Floats) -> Floats:
    """Link each picture to its nearest, and weigh a link by how near it comes to the picture's best one.

    So the neighbourhood adapts: one of three views of a scene links to the other two alone, while one of a
    hundred beaches links to many. A link that is not returned counts for little.
    """
    others = cosines - 2 * np.eye(len(cosines), dtype=np.float32)
    ranked = np.partition(others, -LINKS, axis=1)[:, -LINKS:]
    best, last = ranked.max(axis=1, keepdims=True), ranked[:, :1]
    chosen = np.exp((others - best) / SOFTNESS) * (others >= last)
    mutual = np.sqrt(chosen * chosen.T) + ONE_SIDED * (chosen + chosen.T)
    scale = mutual.sum(axis=1) ** -0.5
    return np.asarray(mutual * scale * scale[:, None], np.float32)


def diffused(weights: Floats, sources: Floats) -> Floats:
    """What reaches each picture from the sources along the links. Zhou et al. 2003, Ranking on data manifolds."""
    received = sources
    for _ in range(STEPS):
        received = sources + ONWARD * (weights @ received)
    return received
