"""The small parts of every graph. Tokens are (count, width)."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np
import openvino.opset13 as op
from openvino import Node

from search.vision.arrays import Floats

Weights = Mapping[str, Floats]

IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], np.float32) * 255
IMAGENET_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32) * 255


class Affine(NamedTuple):
    """A linear layer with weight (outputs, inputs), or the gain and offset of a layer norm."""

    weight: Floats
    bias: Floats

    @classmethod
    def named(cls, weights: Weights, name: str) -> Self:
        return cls(weights[f"{name}.weight"], weights[f"{name}.bias"])

    def scaled(self, gains: Floats) -> "Affine":
        return Affine(self.weight * gains[:, None], self.bias * gains)


def constant(values: Floats | float) -> Node:
    return op.constant(np.array(values, np.float32, order="C"))


def reshape(node: Node, *shape: int) -> Node:
    return op.reshape(node, list(shape), special_zero=False)


def linear(tokens: Node, layer: Affine) -> Node:
    return op.matmul(tokens, constant(layer.weight), False, True) + constant(layer.bias)


def normalise(tokens: Node, norm: Affine) -> Node:
    return op.mvn(tokens, [-1], True, 1e-6, "inside_sqrt") * constant(norm.weight) + constant(norm.bias)


def standardise(pixels: Node, mean: Floats | float, deviation: Floats | float) -> Node:
    return (op.convert(pixels, np.float32) - constant(mean)) / constant(deviation)


def embed_patches(picture: Node, projection: Affine) -> Node:
    """Cut a (height, width, 3) picture into squares, and make a token of each, row by row."""
    width, channels, side, _ = projection.weight.shape
    columns = picture.get_output_shape(0)[1] // side
    squares = op.transpose(reshape(picture, -1, side, columns, side * channels), [0, 2, 1, 3])
    weight = projection.weight.transpose(0, 2, 3, 1).reshape(width, -1)
    return linear(reshape(squares, -1, side * side * channels), Affine(weight, projection.bias))
