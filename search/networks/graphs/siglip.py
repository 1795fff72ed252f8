"""SigLIP 2's picture and text towers."""

import numpy as np
import openvino.opset13 as op
from openvino import Model, Node

from search.networks.checkpoints import SIGLIP
from search.networks.graphs.transformer import (
    DEPTH,
    HEAD_WIDTH,
    Affine,
    Block,
    attend,
    constant,
    embed_patches,
    feed_forward,
    linear,
    normalise,
)
from search.vision.arrays import Floats

WIDTH = 768
LAYERS = (
    "layer_norm1",
    "self_attn.q_proj",
    "self_attn.k_proj",
    "self_attn.v_proj",
    "self_attn.out_proj",
    "layer_norm2",
    "mlp.fc1",
    "mlp.fc2",
)


def encode(tokens: Node, weights: dict[str, Floats], tower: str) -> Node:
    for depth in range(DEPTH):
        block = Block(*(Affine.named(weights, f"{tower}.encoder.layers.{depth}.{name}") for name in LAYERS))
        tokens = feed_forward(attend(tokens, block), block, "tanh")
    return tokens


def picture_tower() -> Model:
    weights = SIGLIP.weights()
    pixels = op.parameter([224, 224, 3], np.uint8)
    scaled = op.convert(pixels, np.float32) / constant(127.5) - constant(1)
    tokens = embed_patches(scaled, Affine.named(weights, "vision_model.embeddings.patch_embedding"))
    tokens = encode(
        tokens + constant(weights["vision_model.embeddings.position_embedding.weight"]),
        weights,
        "vision_model",
    )
    return Model(
        [pool(normalise(tokens, Affine.named(weights, "vision_model.post_layernorm")), weights)], [pixels]
    )


def pool(tokens: Node, weights: dict[str, Floats]) -> Node:
    head = "vision_model.head"
    query, key, value = weights[f"{head}.attention.in_proj_weight"].reshape(3, -1, HEAD_WIDTH, WIDTH)
    query_bias, _, value_bias = weights[f"{head}.attention.in_proj_bias"].reshape(3, -1, HEAD_WIDTH)
    probes = (
        np.einsum("hd,hdw->hw", query @ weights[f"{head}.probe"].ravel() + query_bias, key) / HEAD_WIDTH**0.5
    )
    shares = op.softmax(op.matmul(constant(probes), tokens, False, True), -1)
    values = op.matmul(op.unsqueeze(op.matmul(shares, tokens, False, False), 1), constant(value), False, True)
    joined = op.reshape(values, [1, WIDTH], False) + constant(value_bias.ravel())
    pooled = linear(joined, Affine.named(weights, f"{head}.attention.out_proj"))
    norm, widen, narrow = (
        Affine.named(weights, f"{head}.{name}") for name in ("layernorm", "mlp.fc1", "mlp.fc2")
    )
    return pooled + linear(op.gelu(linear(normalise(pooled, norm), widen), "tanh"), narrow)


def text_tower() -> Model:
    weights = SIGLIP.weights()
    tokens = op.parameter([64, WIDTH], np.float32)
    last = op.gather(encode(tokens, weights, "text_model"), [-1], 0)
    normal = normalise(last, Affine.named(weights, "text_model.final_layer_norm"))
    return Model([linear(normal, Affine.named(weights, "text_model.head"))], [tokens])
