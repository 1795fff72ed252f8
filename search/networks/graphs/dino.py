"""DINOv2, for one size of picture."""

import numpy as np
import openvino.opset13 as op
from openvino import Model

from search.networks.checkpoints import DINO
from search.networks.graphs.imagenet import standardise
from search.networks.graphs.transformer import (
    DEPTH,
    Affine,
    Block,
    attend,
    constant,
    embed_patches,
    feed_forward,
    normalise,
)
from search.vision.arrays import Floats

WIDTH = 384
TRAINED_GRID = 37


def build(size: tuple[int, int], grid: tuple[int, int]) -> Model:
    """Pixels of that size in; the class token and then a token for each cell of the grid out."""
    weights = DINO.weights()
    pixels = op.parameter([*size, 3], np.uint8)
    positions = weights["embeddings.position_embeddings"][0]
    trained = constant(positions[1:].T.reshape(1, WIDTH, TRAINED_GRID, TRAINED_GRID))
    stretched = op.interpolate(trained, np.array(grid), "cubic", "sizes", axes=np.array([2, 3]))
    patches = embed_patches(
        standardise(pixels), Affine.named(weights, "embeddings.patch_embeddings.projection")
    )
    patches += op.transpose(op.reshape(stretched, [WIDTH, -1], False), [1, 0])
    tokens = op.concat([constant(weights["embeddings.cls_token"][0] + positions[0]), patches], 0)
    for depth in range(DEPTH):
        block = read_block(weights, f"encoder.layer.{depth}")
        tokens = feed_forward(attend(tokens, block), block, "erf")
    return Model([normalise(tokens, Affine.named(weights, "layernorm"))], [pixels])


def read_block(weights: dict[str, Floats], block: str) -> Block:
    def layer(name: str) -> Affine:
        return Affine.named(weights, f"{block}.{name}")

    return Block(
        attention_norm=layer("norm1"),
        query=layer("attention.attention.query"),
        key=layer("attention.attention.key"),
        value=layer("attention.attention.value"),
        output=layer("attention.output.dense").scaled(weights[f"{block}.layer_scale1.lambda1"]),
        mlp_norm=layer("norm2"),
        widen=layer("mlp.fc1"),
        narrow=layer("mlp.fc2").scaled(weights[f"{block}.layer_scale2.lambda1"]),
    )
