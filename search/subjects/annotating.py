"""Turns a caption annotator's scores into confidences, and measures it on pictures that it has not seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from search.subjects.suggester import surest
from search.vision.arrays import Floats
from search.vision.learning.annotators import Annotator, CaptionModel, load_caption_model
from search.vision.learning.classifier import Saved

Bags = Sequence[Floats]
Captions = Sequence[Sequence[str]]


class TooUniform(ValueError):
    """Every picture has the same words, so there is nothing to learn."""


@dataclass(frozen=True)
class Calibrated:
    """An annotator shares 1 among all words. A logistic curve turns a share into a confidence."""

    captions: CaptionModel
    slope: float
    offset: float

    @classmethod
    def on(cls, captions: CaptionModel, bags: Bags, words: Captions) -> Self:
        """The pictures must be new to the annotator. Raises TooUniform."""
        truth = np.array([[word in own for word in captions.vocabulary] for own in words])
        if truth.all() or not truth.any():
            raise TooUniform
        curve = LogisticRegression(C=10).fit(_log_shares(captions, bags).reshape(-1, 1), truth.ravel())
        return cls(captions, curve.coef_.item(), curve.intercept_.item())

    @classmethod
    def load(cls, saved: Mapping[str, NDArray[np.generic]]) -> Self:
        return cls(load_caption_model(saved), *saved["curve"].tolist())

    def save(self) -> Saved:
        return {**self.captions.save(), "curve": np.array([self.slope, self.offset])}

    def refit(self, bags: Bags, words: Captions) -> Self:
        return replace(self, captions=self.captions.annotator.fit(bags, words))

    def guess(self, bags: Bags) -> list[dict[str, float]]:
        confidences = expit(self.slope * _log_shares(self.captions, bags) + self.offset)
        return [surest(row, self.captions.vocabulary) for row in confidences]


@dataclass(frozen=True)
class Trial:
    model: Calibrated
    precision: float
    recall: float
    f1: float


def hold_trial(annotator: Annotator, bags: Bags, words: Captions) -> Trial:
    """Learn from three fifths of the pictures, calibrate on one, and score on one. Raises TooUniform."""
    order = np.random.default_rng(0).permutation(len(bags))
    learning, calibrating, (new_bags, truths) = (
        ([bags[n] for n in part], [words[n] for n in part])
        for part in np.split(order, [len(bags) * 3 // 5, len(bags) * 4 // 5])
    )
    model = Calibrated.on(annotator.fit(*learning), *calibrating)
    guesses = model.guess(new_bags)
    right = sum(len(guess.keys() & truth) for guess, truth in zip(guesses, truths, strict=True))
    given, wanted = sum(map(len, guesses)), sum(map(len, truths))
    return Trial(model, right / max(given, 1), right / wanted, 2 * right / (given + wanted))


def _log_shares(captions: CaptionModel, bags: Bags) -> Floats:
    return np.asarray(np.log(captions.probabilities(bags) + 1e-4))
