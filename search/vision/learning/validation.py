"""How well a classifier does on pictures that it has not seen."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import confusion_matrix, f1_score

from search.vision.arrays import Floats, Indices, Mask
from search.vision.learning.classifier import Classifier
from search.vision.learning.samples import Samples

FOLDS = 3
MISTAKES = 24


@dataclass(frozen=True)
class Validation:
    classes: Indices
    """Every label, in ascending order."""
    tested: Mask
    """For each class, whether it is in two pictures or more. The others cannot be tested, nor count."""
    macro_f1: float
    f1: Floats
    """For each class."""
    confusion: Indices
    """Counts, with a row for each true class and a column for each predicted one."""
    predicted: Indices
    """The label given to each sample while its picture was held out."""
    mistakes: Indices
    """The samples most surely given a wrong label, worst first."""


@dataclass(frozen=True)
class TooFewPictures:
    """No comparison is possible until two classes are each labelled in two pictures."""

    scarce: Indices
    """The labels found in only one picture."""


def cross_validate(classifier: Classifier, samples: Samples, labels: Indices) -> Validation | TooFewPictures:
    """Test on each fold of pictures in turn, after learning from the others."""
    classes, codes = np.unique(labels, return_inverse=True)
    pictures, homes = np.unique(samples.pictures, return_inverse=True)
    present = np.zeros((len(pictures), len(classes)), np.bool_)
    present[homes, codes] = True
    tested = present.sum(axis=0) > 1
    if tested.sum() < 2:
        return TooFewPictures(classes[~tested])

    folds = deal(present)[homes]
    chances = np.zeros((len(samples), len(classes)), np.float32)
    for fold in np.unique(folds):
        held, kept = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
        model = classifier.fit(samples.take(kept), codes[kept])
        chances[np.ix_(held, model.classes)] = model.probabilities(samples.take(held))

    guesses, counted, every = chances.argmax(axis=1), tested[codes], np.arange(len(classes))
    f1 = f1_score(codes[counted], guesses[counted], labels=every, average=None, zero_division=0)
    wrong = np.flatnonzero(counted & (guesses != codes))
    lead = chances[wrong, guesses[wrong]] - chances[wrong, codes[wrong]]
    return Validation(
        classes=classes,
        tested=tested,
        macro_f1=float(f1[tested].mean()),
        f1=f1.astype(np.float32),
        confusion=confusion_matrix(codes[counted], guesses[counted], labels=every),
        predicted=classes[guesses],
        mistakes=wrong[np.argsort(-lead, kind="stable")[:MISTAKES]],
    )


def deal(present: Mask) -> Indices:
    """A fold for each picture, given its classes (pictures, classes), spreading the rarest classes first.

    scikit-learn's StratifiedGroupKFold balances regions, so it may put all of a class's pictures in one fold.
    """
    rarity = 1 / present.sum(axis=0)
    dealt = np.zeros((FOLDS, present.shape[1]))
    folds = np.empty(len(present), np.int64)
    for picture in np.argsort(-(present * rarity).max(axis=1), kind="stable"):
        crowding = dealt @ (present[picture] * rarity**2)
        folds[picture] = np.lexsort((dealt.sum(axis=1), crowding))[0]
        dealt[folds[picture]] += present[picture]
    return folds
