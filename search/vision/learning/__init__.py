"""Learning to label regions (Zhang 2019, chapters 7 to 11; Jaworska's pattern library and fuzzy rules).

model = CLASSIFIERS["logistic"].fit(samples, labels)
model.probabilities(others)  # (n, classes), in the order of model.classes
load_model(model.save())
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from search.vision.learning import linear
from search.vision.learning.classifier import Classifier, Model, part
from search.vision.learning.samples import Samples
from search.vision.learning.validation import TooFewPictures, Validation, cross_validate

__all__ = [
    "CLASSIFIERS",
    "Classifier",
    "Model",
    "Samples",
    "TooFewPictures",
    "Validation",
    "cross_validate",
    "load_model",
]

CLASSIFIERS: dict[str, Classifier] = {
    classifier.slug: classifier
    for classifier in (
        linear.LOGISTIC.on("learned", "logistic", "Logistic regression"),
        linear.LEAST_SQUARES.on("learned", "linear", "Least-squares linear classifier"),
        linear.PERCEPTRON.on("learned", "perceptron", "Perceptron"),
        linear.NETWORK.on("learned", "network", "Back-propagation network"),
    )
}


def load_model(saved: Mapping[str, NDArray[np.generic]]) -> Model:
    """The model that `Model.save` gave these arrays for."""
    return Model(
        CLASSIFIERS[str(saved["classifier"])],
        np.asarray(saved["classes"], np.int64),
        tuple(str(name) for name in saved["feature_names"]),
        part("state", saved),
    )
