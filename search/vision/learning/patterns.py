"""Jaworska's patterns: a model vector, feature weights, allowed ranges and a usual location."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import gettext as _

import numpy as np

from search.vision.arrays import Floats, Indices, Mask
from search.vision.learning.classifier import Classifier, Model, State
from search.vision.learning.samples import Samples, sample_weights
from search.vision.learning.vectors import codebook, quantise, softmax, spreads

Range = tuple[float, float]
Box = tuple[float, float, float, float]

REACH = 3
"""The difference, in standard deviations of all the examples, at which a feature is wholly unlike."""
EXAMPLES_PER_CLUSTER = 4
MOST_CLUSTERS = 3
SHARPNESS = 20


@dataclass(frozen=True)
class Limits:
    """What a region must keep to. A feature that is not named is free, and a bound may be infinite."""

    ranges: dict[str, Range] = field(default_factory=dict)
    location: Box | None = None
    """The x, y, width and height, from 0 to 1, of the box that must hold the region's centre."""

    def allow(self, samples: Samples) -> Mask:
        allowed = np.ones(len(samples), np.bool_)
        for name, (low, high) in self.ranges.items():
            if name not in samples.feature_names:
                raise ValueError(f"A range is set for “{name}”, which is not a feature.")
            values = samples.features[:, samples.feature_names.index(name)]
            allowed &= (low <= values) & (values <= high)
        if self.location:
            x, y, width, height = self.location
            corner, far_corner = np.array([[x, y], [x + width, y + height]], np.float32)
            allowed &= ((corner <= samples.centres) & (samples.centres <= far_corner)).all(axis=1)
        return allowed


@dataclass(frozen=True)
class Pattern:
    """A class of region, in plain values by feature name and in the features' own units."""

    vector: dict[str, float]
    weights: dict[str, float]
    scales: dict[str, float]
    """The difference from the vector at which each feature is wholly unlike."""
    limits: Limits = field(default_factory=Limits)
    """Where the examples lie, with some room. Only `veto` enforces limits."""

    def __post_init__(self) -> None:
        for name, weight in self.weights.items():
            if not 0 <= weight <= 1:
                raise ValueError(f"The weight of “{name}” is {weight}, but must be from 0 to 1.")

    def arrays(self, names: tuple[str, ...]) -> Floats:
        """(3, f): the vector, the weights and the scales."""
        rows = (self.vector, self.weights, self.scales)
        return np.array([[row[name] for name in names] for row in rows], np.float32)

    def similarity(self, features: Floats, names: tuple[str, ...]) -> Floats:
        """How like the model vector each row of (n, f) is, from 0 to 1."""
        return 1 - distance(features, *self.arrays(names))


def distance(features: Floats, vector: Floats, weights: Floats, scales: Floats) -> Floats:
    """The weighted Euclidean distance, in [0, 1]. With no weight on any feature, all count alike."""
    gaps = np.minimum(np.abs(features - vector) / scales, 1)
    return np.asarray(np.sqrt(np.average(gaps**2, 1, weights if weights.any() else None)).clip(max=1))


def learn_patterns(samples: Samples, labels: Indices, k_means: bool = False) -> dict[int, Pattern]:
    """A pattern for each label. Its vector is the examples' mean, or the centre of their largest cluster."""
    classes, codes = np.unique(labels, return_inverse=True)
    features, says = samples.features, sample_weights(codes)
    scales = REACH * spreads(features)

    def named(values: Floats) -> dict[str, float]:
        return dict(zip(samples.feature_names, values.tolist(), strict=True))

    patterns = {}
    for code, label in enumerate(classes.tolist()):
        own = codes == code
        vector = typical(features[own] / scales) * scales if k_means else features[own].mean(axis=0)
        gaps = np.minimum(np.abs(features - vector) / scales, 1)
        # A feature weighs by how much nearer the vector the examples lie than the other classes' do.
        weights = np.ones_like(vector)
        if not own.all():
            far = np.average(gaps[~own], 0, says[~own])
            weights = ((far - gaps[own].mean(axis=0)) / (far + 0.05)).clip(0, 1)
        limits = learn_limits(samples.take(np.flatnonzero(own)), scales)
        patterns[label] = Pattern(named(vector), named(weights), named(scales), limits)
    return patterns


def typical(vectors: Floats) -> Floats:
    centres = codebook(vectors, int(np.clip(len(vectors) // EXAMPLES_PER_CLUSTER, 1, MOST_CLUSTERS)))
    return np.asarray(centres[np.bincount(quantise(vectors, centres)).argmax()])


def learn_limits(examples: Samples, scales: Floats) -> Limits:
    """The span of the examples, with more room the fewer they are."""
    room = 0.5 / (len(examples) + 1)
    lows, highs = examples.features.min(axis=0) - room * scales, examples.features.max(axis=0) + room * scales
    left, top = (examples.centres.min(axis=0) - room).clip(0, 1).tolist()
    right, bottom = (examples.centres.max(axis=0) + room).clip(0, 1).tolist()
    ranges = zip(lows.tolist(), highs.tolist(), strict=True)
    return Limits(
        dict(zip(examples.feature_names, ranges, strict=True)), (left, top, right - left, bottom - top)
    )


def veto(probabilities: Floats, classes: Indices, samples: Samples, limits: Mapping[int, Limits]) -> Floats:
    """Any classifier's probabilities, with 0 wherever a region breaks the limits given for a label.

    The rest are not scaled up: ruling one class out is no evidence for an unlikely other.
    """
    allowed = [limits.get(label, Limits()).allow(samples) for label in classes.tolist()]
    return np.asarray(probabilities * np.stack(allowed, axis=1))


def pattern_state(patterns: Mapping[int, Pattern], names: tuple[str, ...]) -> State:
    return {"patterns": np.stack([patterns[label].arrays(names) for label in sorted(patterns)])}


def score_patterns(state: State, samples: Samples) -> Floats:
    distances = [distance(samples.features, *pattern) for pattern in state["patterns"]]
    return softmax(-SHARPNESS * np.stack(distances, axis=1))


def nearest_pattern(slug: str, title: str, k_means: bool) -> Classifier:
    def learn(samples: Samples, codes: Indices) -> State:
        return pattern_state(learn_patterns(samples, codes, k_means), samples.feature_names)

    return Classifier(slug, title, ("features",), learn, score_patterns)


BY_MEAN = nearest_pattern("pattern", _("Nearest pattern, by mean"), k_means=False)
BY_K_MEANS = nearest_pattern("pattern-k-means", _("Nearest pattern, by k-means"), k_means=True)


def pattern_model(patterns: Mapping[int, Pattern], names: tuple[str, ...]) -> Model:
    """The nearest-pattern classifier for patterns that a curator has edited, by label."""
    return Model(BY_MEAN, np.array(sorted(patterns)), names, pattern_state(patterns, names))
