"""The subject hierarchy that ships with the portal, and the SigLIP vectors of its phrases."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from search.networks.checkpoints import SIGLIP
from search.subjects.suggester import surest
from search.vision.arrays import Floats

TERMS = Path(__file__).with_name("hierarchy.txt")
VECTORS = TERMS.with_suffix(".npz")
INDENT = 2

# In cosines. A phrase is as likely right as wrong when it is the best and stands this far above the median.
EVEN_LIFT = 0.062
LIFT_SCALE = 0.014
LAG_SCALE = 0.005
# The model leaps from a running dog to a hunt, and from a white dress to a wedding.
ACTIVITIES = {("Work and events",), ("Sport and leisure",)}
ACTIVITY_HANDICAP = 0.02


@dataclass(frozen=True)
class Entry:
    path: tuple[str, ...]
    """The names from the top down. A rival has none."""
    phrase: str

    @property
    def prompt(self) -> str:
        return f"a picture of {self.phrase}."


def likely_paths(pictures: Floats) -> list[dict[tuple[str, ...], float]]:
    """For each SigLIP vector, the confidence in its few likely subjects. One implied by another is left out.

    A phrase is trusted the further it stands above the picture's median one, and the less it lags the best.
    """
    paths = [entry.path for entry in entries()]
    cosines = cosines_of(pictures)
    lift = cosines - np.median(cosines, axis=1, keepdims=True)
    lag = cosines.max(axis=1, keepdims=True) - cosines
    confidences = 1 / (1 + np.exp(lag / LAG_SCALE - (lift - EVEN_LIFT) / LIFT_SCALE))
    confidences *= [bool(path) for path in paths]
    return [_narrowest(surest(row, paths)) for row in confidences]


def cosines_of(pictures: Floats) -> Floats:
    """A column for each of the entries."""
    is_activity = np.array([entry.path[:1] in ACTIVITIES for entry in entries()])
    return np.asarray(pictures @ text_vectors().T - ACTIVITY_HANDICAP * is_activity)


def _narrowest(found: dict[tuple[str, ...], float]) -> dict[tuple[str, ...], float]:
    implied = {path[:length] for path in found for length in range(len(path))}
    return {path: confidence for path, confidence in found.items() if path not in implied}


@cache
def entries() -> list[Entry]:
    """Those that a picture can show, so without the mere headings."""
    found: list[Entry] = []
    path: tuple[str, ...] = ()
    for line in TERMS.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, _, phrase = line.partition(": ")
            depth = (len(name) - len(name.lstrip())) // INDENT
            path = (*path[:depth], name.strip()) if name else ()
            if phrase:
                found.append(Entry(path, phrase))
    return found


@cache
def fingerprint() -> str:
    """Differs for another revision of the model, and after any change to the hierarchy."""
    lines = [SIGLIP.revision, *(f"{entry.path} {entry.prompt}" for entry in entries())]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


@cache
def text_vectors() -> Floats:
    """A row for each of the entries."""
    with np.load(VECTORS) as shipped:
        if shipped["fingerprint"] != fingerprint():
            raise ValueError(f"{VECTORS.name} is out of date. Run `python -m benchmarks.embed_subjects`.")
        return np.asarray(shipped["vectors"], np.float32)
