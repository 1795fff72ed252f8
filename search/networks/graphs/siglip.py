"""SigLIP 2's picture and text towers."""

from pathlib import Path
from typing import Literal

import numpy as np
import openvino.opset13 as op
from openvino import Model, Node

from search.networks.checkpoints import SIGLIP
from search.networks.graphs.arithmetic import Arithmetic, Int8
from search.networks.graphs.layers import (
    Affine,
    Weights,
    constant,
    embed_patches,
    linear,
    normalise,
    reshape,
    standardise,
)
from search.networks.graphs.merging import merge
from search.networks.graphs.transformer import DEPTH, HEAD_WIDTH, Block

CALIBRATION = Path(__file__).with_name("calibration.npz")
WIDTH = 768
MERGES = (0, 0, 0, 0, 0, 16, 16, 16, 16, 16, 16, 16)
"""How many tokens each block of the picture tower merges away. Early merges cost far more accuracy."""


def build(tower: Literal["picture", "text"], in_int8: bool) -> Model:
    with np.load(CALIBRATION) as stored:
        calibration = {name: values.astype(np.float32) for name, values in stored.items()}
    arithmetic = Int8(calibration) if in_int8 else Arithmetic()
    return picture_tower(arithmetic) if tower == "picture" else text_tower(arithmetic, calibration)


def picture_tower(arithmetic: Arithmetic, merges: tuple[int, ...] = MERGES) -> Model:
    """Pixels in; the picture's vector out."""
    weights = SIGLIP.weights()
    pixels = op.parameter([224, 224, 3], np.uint8)
    positions = weights["vision_model.embeddings.position_embedding.weight"]
    projection = Affine.named(weights, "vision_model.embeddings.patch_embedding")
    tokens = embed_patches(standardise(pixels, 127.5, 127.5), projection) + constant(positions)
    sizes = constant(np.ones(len(positions), np.float32))
    for depth, removed in enumerate(merges):
        block = _block(weights, "vision_model", depth, arithmetic)
        queries, keys, values = block.project(tokens)
        tokens += block.attend(queries, keys, values, bias=op.log(sizes))
        if removed:
            tokens, sizes = merge(tokens, sizes, removed)
        tokens += block.feed_forward(tokens)
    normal = normalise(tokens, Affine.named(weights, "vision_model.post_layernorm"))
    return Model([_pool(normal, op.log(sizes), weights)], [pixels])


def text_tower(arithmetic: Arithmetic, calibration: Weights) -> Model:
    """Embedded tokens and an attention bias in; the text's vector out.

    Idle padding is not computed: attention sees its calibrated usual state, after the tokens passed in.
    The bias covers both, and hides the usual state when a long text is passed in whole.
    """
    weights = SIGLIP.weights()
    tokens = embedded = op.parameter([-1, WIDTH], np.float32)
    bias = op.parameter([-1], np.float32)
    for depth in range(DEPTH):
        block = _block(weights, "text_model", depth, arithmetic)
        idle = calibration[f"{block.name}.attention.idle"]
        queries, keys, values = block.project(tokens)
        keys = op.concat([keys, linear(constant(idle), block.key)], 0)
        values = op.concat([values, linear(constant(idle), block.value)], 0)
        if depth == DEPTH - 1:  # the vector is read from the last token alone
            tokens, queries = op.gather(tokens, [-1], 0), op.gather(queries, [-1], 0)
        tokens += block.attend(queries, keys, values, bias)
        tokens += block.feed_forward(tokens)
    normal = normalise(tokens, Affine.named(weights, "text_model.final_layer_norm"))
    return Model([linear(normal, Affine.named(weights, "text_model.head"))], [embedded, bias])


def _block(weights: Weights, tower: str, depth: int, arithmetic: Arithmetic) -> Block:
    def layer(name: str) -> Affine:
        return Affine.named(weights, f"{tower}.encoder.layers.{depth}.{name}")

    return Block(
        name=f"{tower}.{depth}",
        arithmetic=arithmetic,
        attention_norm=layer("layer_norm1"),
        query=layer("self_attn.q_proj"),
        key=layer("self_attn.k_proj"),
        value=layer("self_attn.v_proj"),
        output=layer("self_attn.out_proj"),
        mlp_norm=layer("layer_norm2"),
        widen=layer("mlp.fc1"),
        narrow=layer("mlp.fc2"),
    )


def _pool(tokens: Node, bias: Node, weights: Weights) -> Node:
    """Pool by attention. The one query is fixed, so no token needs a key or a value of its own."""

    def layer(name: str) -> Affine:
        return Affine.named(weights, f"vision_model.head.{name}")

    query, key, value = weights["vision_model.head.attention.in_proj_weight"].reshape(
        3, -1, HEAD_WIDTH, WIDTH
    )
    query_bias, _, value_bias = weights["vision_model.head.attention.in_proj_bias"].reshape(3, -1, HEAD_WIDTH)
    queries = query @ weights["vision_model.head.probe"].ravel() + query_bias
    probes = np.einsum("hd,hdw->hw", queries, key) / HEAD_WIDTH**0.5
    shares = op.softmax(op.matmul(constant(probes), tokens, False, True) + bias, -1)
    means = reshape(op.matmul(shares, tokens, False, False), -1, 1, WIDTH)
    values = reshape(op.matmul(means, constant(value), False, True), 1, WIDTH) + constant(value_bias.ravel())
    pooled = linear(values, layer("attention.out_proj"))
    wide = linear(normalise(pooled, layer("layernorm")), layer("mlp.fc1"))
    return pooled + linear(op.gelu(wide, "tanh"), layer("mlp.fc2"))
