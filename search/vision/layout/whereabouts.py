"""Learns where in a picture something is, from only how strongly each of some pictures shows it.

The patches that count are those whose like turns up in the pictures that show the thing, and not in the
others. That tells a boat from the water around it, since water is also found without boats.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from search.vision.arrays import Floats, unit
from search.vision.objects.patches import WIDTH, PatchGrid

BEST_PICTURES = 10
TELLING_SHARE = 0.2
SHOWING_SHARE = 0.15
SHRINKAGE = 20
SHARPNESS = 8
# Neighbouring patches are much alike, so a part of them serves.
CANDIDATE_STEP, PATCH_STEP = 7, 3


@dataclass(frozen=True)
class Finder:
    """A linear measure of a patch: 0 for the usual one, and 1 for one that is typical of the thing."""

    direction: Floats
    offset: float

    @classmethod
    def learn(cls, grids: Sequence[PatchGrid], presences: Floats) -> Self:
        """From pictures that show the thing and pictures that do not, at least one in all."""
        patches = np.array([grid.mean + grid.amounts[::PATCH_STEP] @ grid.directions for grid in grids])
        best = np.argsort(-presences, kind="stable")[: np.clip(len(grids) // 4, 1, BEST_PICTURES)]
        shown = np.array([grids[picture].vectors() for picture in best])
        candidates = shown[:, CANDIDATE_STEP // 2 :: CANDIDATE_STEP]

        nearest = (patches.reshape(-1, WIDTH) @ candidates.reshape(-1, WIDTH).T).reshape(
            len(grids), -1, *candidates.shape[:2]
        )
        nearest = nearest.max(axis=1)
        # A patch's own picture would vouch for it, so that gets the best of the others.
        own = best, np.arange(len(best))
        nearest[own] = 0
        nearest[own] = nearest.max(axis=0)
        telling = unit(np.moveaxis(nearest - nearest.mean(axis=0), 0, -1)) @ (presences - presences.mean())

        usual = patches.reshape(-1, WIDTH)[::PATCH_STEP]
        mean, spread = usual.mean(axis=0), np.cov(usual.T)
        whitening = np.linalg.inv(spread + (SHRINKAGE * spread.trace() / WIDTH + 1e-9) * np.eye(WIDTH))
        typical = candidates[telling >= np.quantile(telling, 1 - TELLING_SHARE)].mean(axis=0) - mean
        strengths = shown @ (whitening @ typical).astype(np.float32)
        showing = strengths >= np.quantile(strengths, 1 - SHOWING_SHARE, axis=1, keepdims=True)
        typical = shown[showing].mean(axis=0) - mean
        direction = whitening @ typical / max(typical @ whitening @ typical, 1e-9)
        return cls(direction.astype(np.float32), float(mean @ direction))

    def map(self, grid: PatchGrid) -> Floats:
        return np.asarray(expit(SHARPNESS * (grid.project(self.direction) - self.offset - 0.5)))
