"""Suggests subjects from the built-in hierarchy, by one product of the stored SigLIP vectors with its own."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from search.describing.methods import MEANING
from search.subjects.filing import file_subject
from search.subjects.hierarchy import fingerprint, likely_paths
from search.subjects.suggester import Guesses, Suggester


def suggester() -> Suggester:
    return Suggester(f"{fingerprint()} {MEANING.version}", MEANING, _guess)


def _guess(descriptions: Sequence[bytes]) -> list[Guesses]:
    vectors = np.array([np.frombuffer(data, MEANING.dtype) for data in descriptions], np.float32)
    subject_id = cache(file_subject)
    return [{subject_id(path): found[path] for path in found} for found in likely_paths(vectors)]
