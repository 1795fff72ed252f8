"""The interface of every classifier. A model is nothing but named arrays, so it is safe to store."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices
from search.vision.learning.samples import Block, Samples

State = dict[str, Floats]
Saved = dict[str, NDArray[np.generic]]

BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Classifier:
    slug: str
    title: str
    reads: tuple[Block, ...]
    learn: Callable[[Samples, Indices], State]
    """Takes class codes 0, 1, 2 and so on: at least two, with none left out."""
    score: Callable[[State, Samples], Floats]
    """Gives (n, classes), never negative and in proportion to the probabilities."""

    def suits(self, samples: Samples) -> bool:
        """Whether the samples hold every block that this classifier reads."""
        return samples.local is not None or "local" not in self.reads

    def fit(self, samples: Samples, labels: Indices) -> "Model":
        """Learn from one label for each sample. Labels are any integers."""
        if not len(samples) or len(labels) != len(samples):
            raise ValueError("Learning needs at least one sample, and one label for each.")
        classes, codes = np.unique(labels, return_inverse=True)
        state = self.learn(samples, codes) if len(classes) > 1 else {}
        arrays = {name: np.array(array, np.float32, order="C") for name, array in state.items()}
        return Model(self, classes, samples.feature_names, arrays)


@dataclass(frozen=True)
class Model:
    classifier: Classifier
    classes: Indices
    """The label that each column of probabilities stands for, in ascending order."""
    feature_names: tuple[str, ...]
    state: State

    def probabilities(self, samples: Samples) -> Floats:
        """(n, classes), with each row summing to 1."""
        if "features" in self.classifier.reads and samples.feature_names != self.feature_names:
            raise ValueError("The model was trained on other features, and needs training again.")
        scores = np.ones((len(samples), len(self.classes)), np.float32)
        if len(self.classes) > 1:
            for start in range(0, len(samples), BLOCK_ROWS):
                rows = np.arange(start, min(start + BLOCK_ROWS, len(samples)))
                scores[rows] = self.classifier.score(self.state, samples.take(rows)) + 1e-12
        return np.asarray(scores / scores.sum(axis=1, keepdims=True))

    def predict(self, samples: Samples) -> Indices:
        """The likeliest label of each sample."""
        return np.asarray(self.classes[self.probabilities(samples).argmax(axis=1)])

    def save(self) -> Saved:
        """Arrays of numbers and text, which `np.savez` writes without pickling and `load_model` reads."""
        return {
            "classifier": np.array(self.classifier.slug),
            "classes": self.classes,
            "feature_names": np.array(self.feature_names, np.str_),
            **nested("state", self.state),
        }


def nested(name: str, state: State) -> State:
    """Put a state under a name, so that it can sit inside another."""
    return {f"{name}.{key}": array for key, array in state.items()}


def part(name: str, whole: Mapping[str, NDArray[np.generic]]) -> State:
    """Take out what `nested` put in."""
    keys = [key for key in whole if key.startswith(f"{name}.")]
    return {key.removeprefix(f"{name}."): np.asarray(whole[key], np.float32) for key in keys}
