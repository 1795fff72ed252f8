"""The plain pre-norm transformer block that SigLIP's two towers and DINOv2 share."""

from dataclasses import dataclass

import openvino.opset13 as op
from openvino import Node

from search.networks.graphs.arithmetic import Arithmetic
from search.networks.graphs.layers import Affine, linear, normalise, reshape

DEPTH = 12
HEAD_WIDTH = 64


@dataclass(frozen=True, kw_only=True)
class Block:
    name: str
    arithmetic: Arithmetic
    attention_norm: Affine
    query: Affine
    key: Affine
    value: Affine
    output: Affine
    mlp_norm: Affine
    widen: Affine
    narrow: Affine

    def project(self, tokens: Node) -> list[Node]:
        """Return the tokens' queries, keys and values."""
        normal = normalise(tokens, self.attention_norm)
        return self.arithmetic.project(f"{self.name}.attention", normal, [self.query, self.key, self.value])

    def attend(self, queries: Node, keys: Node, values: Node, bias: Node | None = None) -> Node:
        """Return what attention adds to each query's token. `bias` holds a logit for each key."""
        width = len(self.query.bias)
        by_head = [
            op.transpose(reshape(part, 1, -1, width // HEAD_WIDTH, HEAD_WIDTH), [0, 2, 1, 3])
            for part in (queries, keys, values)
        ]
        mixed = op.scaled_dot_product_attention(
            *by_head, None if bias is None else reshape(bias, 1, 1, 1, -1)
        )
        joined = reshape(op.transpose(mixed, [0, 2, 1, 3]), -1, width)
        return self.arithmetic.project(f"{self.name}.output", joined, [self.output])[0]

    def feed_forward(self, tokens: Node) -> Node:
        """Return what the MLP adds to each token. Its second layer sees outliers that int8 cannot hold."""
        [wide] = self.arithmetic.project(f"{self.name}.mlp", normalise(tokens, self.mlp_norm), [self.widen])
        return linear(self.arithmetic.gelu(wide), self.narrow)
