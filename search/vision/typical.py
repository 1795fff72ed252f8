"""Choose pictures that stand for a set, and split a set into groups. Vectors are centred, of length 1."""

import numpy as np

from search.vision.arrays import Floats, Indices, unit

NEAR_COPY = 0.85
"""From this cosine up, two pictures read as one at the size of a cover."""
# Likeness beyond this adds nothing, or a run of copies would pass for typical.
CLOSE_ENOUGH = 0.6
REPEAT_COST = 2
ECHO_COST = 0.5


def representatives(vectors: Floats, count: int, shown: Floats, costs: Floats) -> list[int]:
    """The most typical row, then fairly typical ones unlike those before; never two near-copies.

    `shown` are the pictures on neighbouring covers. A copy of one is chosen only for want of any other,
    and so is a row whose entry in `costs` is 1 or more.
    """
    cosines = vectors @ vectors.T
    support = np.clip(cosines, 0, CLOSE_ENOUGH).sum(axis=1)
    typical = np.searchsorted(np.sort(support), support) / len(vectors)
    echoes = (vectors @ shown.T).max(axis=1, initial=0)
    costs = costs + ECHO_COST * echoes + REPEAT_COST * (echoes >= NEAR_COPY)
    chosen = [int(np.argmax(typical - costs))]
    while len(chosen) < count:
        nearest = cosines[chosen].max(axis=0)
        nearest[chosen] = 1
        if (nearest >= NEAR_COPY).all():
            break
        # Variety alone would bring up the oddities, so it counts only within the more typical half.
        worth = 2 * np.minimum(typical, 0.5) - nearest - costs
        chosen.append(int(np.argmax(np.where(nearest < NEAR_COPY, worth, -np.inf))))
    return chosen


def group_centres(vectors: Floats, count: int, earlier: Floats | None = None) -> Floats:
    """By k-means. Starting from earlier centres keeps each group's number and character."""
    from sklearn.cluster import KMeans

    count = min(count, len(np.unique(vectors @ vectors.mean(axis=0))))
    if earlier is not None and earlier.shape == (count, vectors.shape[1]):
        means = KMeans(count, init=earlier, n_init=1)
    else:
        means = KMeans(count, n_init=2, random_state=0)
    return np.asarray(means.fit(vectors).cluster_centers_, np.float32)


def nearest_centres(vectors: Floats, centres: Floats) -> Indices:
    return np.asarray(np.argmax(vectors @ unit(centres).T, axis=1))
