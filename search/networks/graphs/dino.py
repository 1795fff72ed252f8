"""DINOv2, for one size of picture."""

import numpy as np
import openvino.opset13 as op
from openvino import Model, Node

from search.networks.checkpoints import DINO
from search.networks.graphs.arithmetic import Arithmetic
from search.networks.graphs.layers import (
    IMAGENET_DEVIATION,
    IMAGENET_MEAN,
    Affine,
    Weights,
    constant,
    embed_patches,
    normalise,
    reshape,
    standardise,
)
from search.networks.graphs.transformer import DEPTH, Block
from search.vision.arrays import Floats

WIDTH = 384
TRAINED_GRID = (37, 37)


def build(size: tuple[int, int], grid: tuple[int, int]) -> Model:
    """Pixels of that size in; the class token, and then a token for each cell of the grid, out."""
    weights = DINO.weights()
    pixels = op.parameter([*size, 3], np.uint8)
    positions = weights["embeddings.position_embeddings"][0]
    projection = Affine.named(weights, "embeddings.patch_embeddings.projection")
    patches = embed_patches(standardise(pixels, IMAGENET_MEAN, IMAGENET_DEVIATION), projection)
    summary = constant(weights["embeddings.cls_token"][0] + positions[0])
    tokens = op.concat([summary, patches + _stretch(positions[1:], grid)], 0)
    for depth in range(DEPTH):
        block = _block(weights, f"encoder.layer.{depth}")
        tokens += block.attend(*block.project(tokens))
        tokens += block.feed_forward(tokens)
    return Model([normalise(tokens, Affine.named(weights, "layernorm"))], [pixels])


def _stretch(positions: Floats, grid: tuple[int, int]) -> Node:
    trained = constant(positions.T.reshape(1, WIDTH, *TRAINED_GRID))
    stretched = op.interpolate(trained, np.array(grid), "cubic", "sizes", axes=np.array([2, 3]))
    return op.transpose(reshape(stretched, WIDTH, -1), [1, 0])


def _block(weights: Weights, block: str) -> Block:
    def layer(name: str) -> Affine:
        return Affine.named(weights, f"{block}.{name}")

    return Block(
        name=block,
        arithmetic=Arithmetic(),
        attention_norm=layer("norm1"),
        query=layer("attention.attention.query"),
        key=layer("attention.attention.key"),
        value=layer("attention.attention.value"),
        output=layer("attention.output.dense").scaled(weights[f"{block}.layer_scale1.lambda1"]),
        mlp_norm=layer("norm2"),
        widen=layer("mlp.fc1"),
        narrow=layer("mlp.fc2").scaled(weights[f"{block}.layer_scale2.lambda1"]),
    )
