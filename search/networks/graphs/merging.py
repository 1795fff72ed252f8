"""Merge a picture's most alike tokens, after Token Merging (Bolya et al. 2023, arXiv:2210.09461).

Here any token may join any other, and the cost is their distance, raised for tokens that are already large.
"""

import numpy as np
import openvino.opset13 as op
from openvino import Node

from search.networks.graphs.layers import constant, reshape

NEVER = 1e30


def merge(tokens: Node, sizes: Node, removed: int) -> tuple[Node, Node]:
    """Return `removed` fewer tokens, and their sizes: the number of patches that each stands for."""
    count = tokens.get_output_shape(0)[0]
    costs = _costs(tokens, sizes)
    # Looking only backwards lets the first of two twins stay while the second goes.
    cost_of_going = op.reduce_min(costs + constant(np.triu(np.full((count, count), NEVER, np.float32))), 1)
    staying = op.topk(cost_of_going, count - removed, 0, "max", "index").output(1)
    itself_first = costs - constant(np.eye(count, dtype=np.float32) * NEVER)
    home = op.topk(op.gather(itself_first, staying, 1), 1, 1, "min", "value").output(1)
    members = op.one_hot(reshape(home, -1), count - removed, constant(1), constant(0), 0) * sizes
    merged_sizes = op.reduce_sum(members, 1, keep_dims=True)
    return op.matmul(members / merged_sizes, tokens, False, False), reshape(merged_sizes, -1)


def _costs(tokens: Node, sizes: Node) -> Node:
    squares = op.reduce_sum(tokens * tokens, 1)
    # Just under 2, so that rounding in bfloat16 cannot make two very long tokens look like twins.
    products = op.matmul(tokens, tokens, False, True) * constant(1.98)
    lightness = op.power(sizes, constant(-0.5))
    return (_pairwise_sums(squares) - products) / _pairwise_sums(lightness)


def _pairwise_sums(values: Node) -> Node:
    return reshape(values, -1, 1) + reshape(values, 1, -1)
