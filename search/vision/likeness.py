"""Ranks pictures by how like some examples they are, following the shape of the collection around them."""

from collections.abc import Callable, Sequence

import numpy as np

from search.vision.arrays import Floats, Indices, Mask, unit

NEIGHBOURHOOD = 400
"""How many of the nearest pictures are ranked a second time, through their links with each other."""

LINKS = 20
SOFTNESS = 0.06
ONE_SIDED = 0.15
AGAINST = -0.5
"""What an unliked example is worth, where a liked one is worth 1."""

DIRECTNESS = 0.35
RIDGE = 0.1
GUESSES, GUESSING_ROUNDS = 4, 3


def centre_of(sample: Floats, count: int = 0) -> Floats:
    """What vectors are measured from. A handful says little of what is usual, and counts for less.

    The sample's rows may also be partial sums of `count` vectors.
    """
    return np.asarray(sample.sum(axis=0) / ((count or len(sample)) + 5), np.float32)


def joined(parts: Sequence[Floats], weights: Sequence[float]) -> Floats:
    """Join several methods' centred unit vectors, so that a cosine is the weighted mean of theirs."""
    return np.hstack([share * part for share, part in zip(_shares(weights), parts, strict=True)])


def parted(direction: Floats, widths: Sequence[int], weights: Sequence[float]) -> list[Floats]:
    """For each method, what to multiply its vectors by, so that the products add up to the joined one."""
    pieces = np.split(direction, np.cumsum(widths)[:-1])
    return [share * piece for share, piece in zip(_shares(weights), pieces, strict=True)]


def _shares(weights: Sequence[float]) -> Floats:
    return np.asarray(np.sqrt(np.divide(weights, sum(weights))), np.float32)


def likeness(
    liked: Floats,
    unliked: Floats,
    along: Callable[[Floats], Floats],
    vectors: Callable[[Indices], Floats],
    reach: float,
) -> Floats:
    """Score some candidates from 0 to 1, against the joined vectors of the examples.

    The candidates may be too many to join: `along(v)` gives each one's product with v, and `vectors(rows)`
    the vectors of a few. `reach`, from 0 to below 1, is how much of a picture's likeness passes on to those
    that are like it in turn.
    """
    cosines = along(heading(liked, unliked))
    if reach and len(cosines) > LINKS:
        near = np.argpartition(-cosines, min(NEIGHBOURHOOD, len(cosines) - 1))[:NEIGHBOURHOOD]
        near = near[np.lexsort((near, -cosines[near]))]
        worths = np.repeat(np.array([1, AGAINST], np.float32), [len(liked), len(unliked)])
        received = spread(np.vstack([liked, unliked, vectors(near)]), worths, reach)[len(worths) :]
        # The same scores in a new order, so that the neighbourhood still leads smoothly into the rest.
        cosines[near[np.argsort(-received, kind="stable")]] = cosines[near]
    return scores_of(cosines)


def heading(liked: Floats, unliked: Floats) -> Floats:
    return unit(liked.mean(axis=0) + (AGAINST * unliked.mean(axis=0) if len(unliked) else 0))


def scores_of(cosines: Floats) -> Floats:
    return np.clip((1 + cosines) / 2, 0, 1)


def is_good_match(scores: Floats, among: int) -> Mask:
    """The more pictures there are, the nearer the best of them comes by chance alone."""
    return np.asarray(2 * scores - 1 >= 0.2 + 0.05 * np.log10(among))


def spread(vectors: Floats, worths: Floats, reach: float) -> Floats:
    """What each picture is worth, given the worths of the first few.

    One example's worth diffuses along the links (Zhou et al. 2003, Ranking on data manifolds). Several are
    fitted by ridge regression, in which pictures count as alike if they diffuse alike.
    """
    cosines = vectors @ vectors.T
    flow = np.eye(len(vectors), dtype=np.float32) - reach * links(cosines)
    if len(worths) == 1:
        return np.asarray(np.linalg.solve(flow, np.eye(len(flow), 1, dtype=np.float32))[:, 0])
    walks = unit(np.asarray(np.linalg.inv(flow), np.float32))
    known = np.arange(len(worths))

    def fitted() -> Floats:
        kernel = walks @ walks[known].T + DIRECTNESS * cosines[:, known]
        return np.asarray(kernel @ np.linalg.solve(kernel[known] + RIDGE * np.eye(len(known)), worths))

    # The best of the unmarked pictures very likely belong too, and show more of what is wanted.
    for _ in range(min(GUESSING_ROUNDS, len(vectors) // (2 * LINKS))):
        best = np.argsort(-fitted())
        guesses = best[~np.isin(best, known)][:GUESSES]
        known, worths = np.append(known, guesses), np.append(worths, np.ones(len(guesses), np.float32))
    return fitted()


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
