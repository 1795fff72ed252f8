"""Which of many doubtful matches between two pictures tell the same story."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from search.vision.arrays import Floats, Indices
from search.vision.keypoints.points import Points

MOST_MATCHES = 120
# Loose enough for a photo taken from the side, where no single turn and scale fits everywhere.
TURN_TOLERANCE, DRIFT, SLACK = 0.4, 0.25, 0.01


@dataclass(frozen=True, eq=False)
class Matches:
    sources: Points
    targets: Points
    turns: Points
    """The rotation and scale from source to target that each match implies."""
    weights: Floats

    def __getitem__(self, which: Indices) -> Self:
        return type(self)(self.sources[which], self.targets[which], self.turns[which], self.weights[which])

    def consensus(self) -> Self:
        """The weightiest group that agrees with one of its members. No spot is in it twice."""
        if not len(self.weights):
            return self
        best = self[np.argsort(-self.weights, kind="stable")[:MOST_MATCHES]]
        turns = best.turns[:, None]
        steps = best.targets - best.targets[:, None]
        errors = np.abs(turns * (best.sources - best.sources[:, None]) - steps)
        agree = errors < SLACK + DRIFT * np.abs(steps)
        agree &= np.abs(best.turns - turns) < TURN_TOLERANCE * np.abs(turns)
        return best[np.flatnonzero(agree[np.argmax(agree @ best.weights)])].without_repeats()

    def without_repeats(self) -> Self:
        """Only the first match at each spot, in either picture."""
        kept = np.arange(len(self.weights))
        for spots in (self.sources, self.targets):
            kept = kept[np.sort(np.unique(spots[kept], return_index=True)[1])]
        return self[kept]
