"""The inputs whose true vectors benchmarks/reference_vectors.py stores."""

from pathlib import Path

import numpy as np
from skimage import color, data

from search.vision.arrays import unit

REFERENCE = Path(__file__).with_name("reference.npz")
OBLONG = (70, 112)
TEXTS = [
    "a cat",
    "en svart häst",
    "a brick wall",
    "An astronaut in an orange suit smiles beside a flag, with her helmet and a model of the space shuttle "
    "on the table in front of her, in an official portrait of 1995.",
    "a ship in a storm, " * 30,
]


def pictures():
    return {
        "cat": data.chelsea(),
        "silhouette": color.gray2rgb(data.horse().astype(np.uint8) * 255),
        "grey texture": color.gray2rgb(data.brick()),
    }


def reference(name):
    with np.load(REFERENCE) as stored:
        return stored[name].astype(np.float32)


def cosines(vectors, others):
    return (unit(np.asarray(vectors)) * unit(others)).sum(axis=-1)
