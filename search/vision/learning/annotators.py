"""Annotators that learn from captions alone, with no region labelled (Zhang 2019, sections 7.3 to 7.5).

captions = ANNOTATORS["relevance"].fit(bags, words)  # a bag is one picture's region vectors, (m, d)
captions.probabilities(other_bags)  # P(word | picture), in the order of captions.vocabulary
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from gettext import gettext as _

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import MultiLabelBinarizer, normalize

from search.vision.arrays import Floats
from search.vision.learning.classifier import Saved, State, nested, part
from search.vision.learning.vectors import codebook, quantise, softmax

MOST_BLOBS = 256
REGIONS_PER_BLOB = 4
WORD_SMOOTHING = 0.1
BLOB_SMOOTHING = 0.9
"""The two values that Jeon, Lavrenko and Manmatha (2003) found best."""


@dataclass(frozen=True)
class Annotator:
    """Works on counts: of blobs (clusters of regions) in each picture, and of words in each caption."""

    slug: str
    title: str
    learn: Callable[[Floats, Floats], State]
    score: Callable[[State, Floats], Floats]

    def fit(self, bags: Sequence[Floats], words: Sequence[Collection[str]]) -> "CaptionModel":
        """Pictures with no words or no regions are passed over."""
        pairs = [(bag, own) for bag, own in zip(bags, words, strict=True) if len(bag) and own]
        if not pairs:
            raise ValueError("Learning needs at least one picture with both regions and words.")
        bags, words = zip(*pairs, strict=True)
        regions, binariser = np.vstack(bags), MultiLabelBinarizer()
        blobs = codebook(regions, min(MOST_BLOBS, max(2, len(regions) // REGIONS_PER_BLOB)))
        state = self.learn(blob_counts(bags, blobs), binariser.fit_transform(words).astype(np.float32))
        return CaptionModel(self, tuple(binariser.classes_), state | {"blobs": blobs})


@dataclass(frozen=True)
class CaptionModel:
    annotator: Annotator
    vocabulary: tuple[str, ...]
    state: State

    def probabilities(self, bags: Sequence[Floats]) -> Floats:
        """(pictures, words). A row sums to 1, or to 0 for a picture with no regions."""
        counts = blob_counts(bags, self.state["blobs"])
        return shares(self.annotator.score(self.state, counts) * counts.any(axis=1, keepdims=True))

    def save(self) -> Saved:
        names = {"annotator": np.array(self.annotator.slug), "vocabulary": np.array(self.vocabulary)}
        return {**names, **nested("state", self.state)}


def load_caption_model(saved: Mapping[str, NDArray[np.generic]]) -> CaptionModel:
    vocabulary = tuple(str(word) for word in saved["vocabulary"])
    return CaptionModel(ANNOTATORS[str(saved["annotator"])], vocabulary, part("state", saved))


def blob_counts(bags: Sequence[Floats], blobs: Floats) -> Floats:
    counts = np.zeros((len(bags), len(blobs)), np.float32)
    owners = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
    if len(owners):
        np.add.at(counts, (owners, quantise(np.vstack(bags), blobs)), 1)
    return counts


def shares(counts: Floats) -> Floats:
    return np.asarray(normalize(counts, "l1") if counts.size else counts, np.float32)


def learn_histograms(blobs: Floats, words: Floats) -> State:
    """P(word | blob), with each region inheriting every word of its picture."""
    return {"words": shares(blobs.T @ words)}


def score_co_occurrence(state: State, blobs: Floats) -> Floats:
    """Each blob that the picture has counts once."""
    return np.sign(blobs) @ state["words"]


def score_joint(state: State, blobs: Floats) -> Floats:
    """The sum of P(word | blob) P(blob | picture)."""
    return shares(blobs) @ state["words"]


def learn_relevance(blobs: Floats, words: Floats) -> State:
    """Each picture's own shares of words and blobs, smoothed towards the whole collection's."""
    sizes = blobs.sum(axis=1, keepdims=True) + words.sum(axis=1, keepdims=True)

    def smoothed(counts: Floats, smoothing: float) -> Floats:
        return np.asarray((1 - smoothing) * counts / sizes + smoothing * counts.sum(axis=0) / sizes.sum())

    return {"words": smoothed(words, WORD_SMOOTHING), "logs": np.log(smoothed(blobs, BLOB_SMOOTHING) + 1e-12)}


def score_relevance(state: State, blobs: Floats) -> Floats:
    """Each known picture lends its words, by how likely it is to give these blobs."""
    return softmax(blobs @ state["logs"].T) @ state["words"]


ANNOTATORS: dict[str, Annotator] = {
    annotator.slug: annotator
    for annotator in (
        Annotator("co-occurrence", _("Word co-occurrence"), learn_histograms, score_co_occurrence),
        Annotator("joint", _("Joint probability"), learn_histograms, score_joint),
        Annotator("relevance", _("Cross-media relevance"), learn_relevance, score_relevance),
    )
}
