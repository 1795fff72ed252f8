"""Some pictures lie close to every text, and would crowd out better answers. This measures by how much."""

from functools import cache
from pathlib import Path

import numpy as np

from search.vision.arrays import Floats

PHRASES = Path(__file__).with_name("commonplace.npy")
NEAREST = 8


def commonness(picture: Floats) -> Floats:
    """A SigLIP picture vector's mean cosine with the nearest few of some 250 commonplace phrases, (1,)."""
    return np.asarray(np.sort(phrases() @ picture)[-NEAREST:].mean(keepdims=True))


@cache
def phrases() -> Floats:
    return np.asarray(np.load(PHRASES), np.float32)
