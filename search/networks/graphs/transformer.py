"""The plain pre-norm transformer that SigLIP's two towers and DINOv2 share. Tokens are (count, width)."""

from dataclasses import dataclass

import numpy as np
import openvino.opset13 as op
from openvino import Node

from search.vision.arrays import Floats

HEAD_WIDTH = 64
DEPTH = 12


@dataclass(frozen=True)
class Affine:
    """A linear layer with weight (outputs, inputs), or the gain and offset of a layer norm."""

    weight: Floats
    bias: Floats

    @classmethod
    def named(cls, weights: dict[str, Floats], name: str) -> "Affine":
        return cls(weights[f"{name}.weight"], weights[f"{name}.bias"])

    def scaled(self, gains: Floats) -> "Affine":
        return Affine(self.weight * gains[:, None], self.bias * gains)


@dataclass(frozen=True)
class Block:
    attention_norm: Affine
    query: Affine
    key: Affine
    value: Affine
    output: Affine
    mlp_norm: Affine
    widen: Affine
    narrow: Affine


def constant(values: Floats | float) -> Node:
    return op.constant(np.array(values, np.float32, order="C"))


def linear(tokens: Node, layer: Affine) -> Node:
    return op.matmul(tokens, constant(layer.weight), False, True) + constant(layer.bias)


def normalise(tokens: Node, norm: Affine) -> Node:
    return op.mvn(tokens, [-1], True, 1e-6, "inside_sqrt") * constant(norm.weight) + constant(norm.bias)


def embed_patches(pixels: Node, projection: Affine) -> Node:
    width, _, side, _ = projection.weight.shape
    rows = op.reshape(pixels, [-1, side, pixels.get_output_shape(0)[1] // side, side * 3], False)
    patches = op.reshape(op.transpose(rows, [0, 2, 1, 3]), [-1, side * side * 3], False)
    return linear(
        patches, Affine(projection.weight.transpose(0, 2, 3, 1).reshape(width, -1), projection.bias)
    )


def attend(tokens: Node, block: Block) -> Node:
    width = len(block.query.bias)
    normal = normalise(tokens, block.attention_norm)
    query, key, value = (
        op.transpose(
            op.reshape(linear(normal, layer), [1, -1, width // HEAD_WIDTH, HEAD_WIDTH], False), [0, 2, 1, 3]
        )
        for layer in (block.query, block.key, block.value)
    )
    mixed = op.matmul(
        op.softmax(op.matmul(query, key, False, True) * constant(HEAD_WIDTH**-0.5), -1), value, False, False
    )
    return tokens + linear(op.reshape(op.transpose(mixed, [0, 2, 1, 3]), [-1, width], False), block.output)


def feed_forward(tokens: Node, block: Block, gelu: str) -> Node:
    return tokens + linear(
        op.gelu(linear(normalise(tokens, block.mlp_norm), block.widen), gelu), block.narrow
    )
