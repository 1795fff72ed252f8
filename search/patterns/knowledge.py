"""All that a training has learned. It is stored as plain arrays, so that loading it runs no code."""

import io
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np

from search.vision.learning import Model, load_model
from search.vision.learning.classifier import part
from search.vision.objects.detector import Detector
from search.vision.objects.locator import Locator

CLASSIFIER = "classifier."


@dataclass(frozen=True)
class Knowledge:
    patterns: list[int]
    """The id of each pattern, in the order in which the locator and the detector number them."""
    locator: Locator
    classifier: Model
    """Checks what those two find. Its classes are pattern ids."""
    detector: Detector | None = None
    detector_lessons: str = ""
    """A digest of what the detector learned from. While that is the same, it need not learn again."""

    @property
    def small_patterns(self) -> list[int]:
        """The ids of those that the detector finds in the locator's place."""
        return [self.patterns[number] for number in self.detector.patterns] if self.detector else []

    def saved(self) -> bytes:
        arrays = {"patterns": np.array(self.patterns), "detector_lessons": np.array(self.detector_lessons)}
        arrays |= {f"locator.{name}": array for name, array in asdict(self.locator).items()}
        arrays |= {CLASSIFIER + name: array for name, array in self.classifier.save().items()}
        if self.detector:
            arrays["small"] = self.detector.patterns
            arrays |= {f"axes.{depth}": axes for depth, axes in enumerate(self.detector.axes)}
            arrays |= {f"layers.{depth}": layer for depth, layer in enumerate(self.detector.layers)}
        np.savez(file := io.BytesIO(), allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def load(cls, saved: bytes | memoryview) -> Self:
        arrays = dict(np.load(io.BytesIO(saved), allow_pickle=False))
        classifier = {
            key.removeprefix(CLASSIFIER): arrays[key] for key in arrays if key.startswith(CLASSIFIER)
        }
        detector = None
        if "small" in arrays:
            detector = Detector(
                arrays["small"], [*part("axes", arrays).values()], [*part("layers", arrays).values()]
            )
        locator, lessons = Locator(**part("locator", arrays)), str(arrays["detector_lessons"])
        return cls(arrays["patterns"].tolist(), locator, load_model(classifier), detector, lessons)
