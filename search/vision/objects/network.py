"""A small perceptron that learns from a gradient which its caller supplies.

scikit-learn's cannot leave some outputs of a row unjudged, which partly labelled pictures need.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices

Layers = list[Floats]
"""Weights and biases in turn."""

BATCH = 256
RATE = 0.004
DECAY = 0.15
DROPPED = 0.15
STEPS_PER_PAUSE = 50


def new_layers(widths: Sequence[int]) -> Layers:
    dice, layers = np.random.default_rng(0), []
    for inputs, outputs in pairwise(widths):
        weights = dice.standard_normal((inputs, outputs), np.float32) * inputs**-0.5
        layers += [weights, np.zeros(outputs, np.float32)]
    return layers


def run(layers: Layers, inputs: Floats) -> Floats:
    return _activations(layers, inputs)[-1]


def descend(
    layers: Layers, inputs: NDArray[np.float16], slope: Callable[[Floats, Indices], Floats], steps: int
) -> Iterator[None]:
    """Improve the layers in place by AdamW, pausing now and then. `slope` takes the outputs for some rows."""
    dice = np.random.default_rng(0)
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    kept = (dice.random((16 * BATCH, inputs.shape[1])) > DROPPED) / np.float32(1 - DROPPED)
    for step in range(1, steps + 1):
        rows, start = dice.integers(len(inputs), size=BATCH), dice.integers(len(kept) - BATCH)
        *seen, outputs = _activations(
            layers, np.multiply(inputs[rows], kept[start : start + BATCH], dtype=np.float32)
        )
        error, slopes = slope(outputs, rows) / BATCH, list[Floats]()
        for depth in reversed(range(len(seen))):
            slopes[:0] = np.dot(seen[depth].T, error), error.sum(axis=0)
            if depth:
                error = error @ layers[2 * depth].T * (seen[depth] > 0)
        rate = RATE * min(step / 50, 1) * (1 - step / steps)
        for layer, own, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (own - mean)
            square += max(0.01, 1 / step) * (own * own + 1e-16 - square)
            layer -= rate * (mean / np.sqrt(square) + DECAY * layer)
        if not step % STEPS_PER_PAUSE:
            yield


def _activations(layers: Layers, inputs: Floats) -> list[Floats]:
    values = [inputs]
    for weights, bias in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        values.append(np.maximum(values[-1] @ weights + bias, 0))
    return [*values, values[-1] @ layers[-2] + layers[-1]]
