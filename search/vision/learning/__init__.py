"""Learning to label regions (Zhang 2019, chapters 7 to 11; Jaworska's pattern library and fuzzy rules).

model = CLASSIFIERS["logistic"].fit(samples, labels)
model.probabilities(others)  # (n, classes), in the order of model.classes
load_model(model.save())
"""

from collections.abc import Mapping
from gettext import gettext as _

import numpy as np
from numpy.typing import NDArray

from search.vision.learning import bayes, fuzzy, kernels, linear, patterns, trees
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

RBF_SVM = kernels.svm("rbf").on("learned", "svm-rbf", _("SVM, radial kernel"))
FEATURES_SVM = kernels.svm("rbf").on("features", "svm-features", _("SVM on the named features"))

CLASSIFIERS: dict[str, Classifier] = {
    classifier.slug: classifier
    for classifier in (
        linear.LOGISTIC.on("learned", "logistic", _("Logistic regression")),
        linear.LEAST_SQUARES.on("learned", "linear", _("Least-squares linear classifier")),
        linear.PERCEPTRON.on("learned", "perceptron", _("Perceptron")),
        linear.NETWORK.on("learned", "network", _("Back-propagation network")),
        bayes.NAIVE_BAYES.on("learned", "naive-bayes", _("Naive Bayes")),
        bayes.CLUSTER_BAYES.on("learned", "naive-bayes-clusters", _("Naive Bayes on clusters")),
        bayes.BAG_BAYES,
        bayes.MIXTURES.on("learned", "gaussian-mixtures", _("Gaussian mixtures")),
        bayes.PROCESS.on("learned", "gaussian-process", _("Gaussian process")),
        kernels.NEAREST.on("learned", "knn", _("Nearest neighbours")),
        kernels.svm("linear").on("learned", "svm-linear", _("SVM, linear kernel")),
        kernels.svm("quadratic").on("learned", "svm-quadratic", _("SVM, quadratic kernel")),
        kernels.svm("cubic").on("learned", "svm-cubic", _("SVM, cubic kernel")),
        RBF_SVM,
        FEATURES_SVM,
        kernels.PYRAMID_SVM,
        kernels.LEVEL_FUSION.on("learned", "svm-level-fusion", _("Soft, hard and regression SVMs, fused")),
        kernels.fusion("svm-feature-fusion", _("SVMs on vectors and features, fused"), RBF_SVM, FEATURES_SVM),
        *trees.TREES,
        patterns.BY_MEAN,
        patterns.BY_K_MEANS,
        fuzzy.FUZZY,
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
