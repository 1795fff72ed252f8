"""The two ways to compute a transformer block: in floating point, or mostly in 8-bit integers."""

import numpy as np
import openvino.opset13 as op
from openvino import Node

from search.networks.graphs.layers import Affine, Weights, constant, linear
from search.vision.arrays import Floats

SMOOTHING = 0.8
"""How much of the unevenness between an input's channels moves into the weights, from 0 to 1."""


class Arithmetic:
    """Floating point."""

    def project(self, name: str, tokens: Node, layers: list[Affine]) -> list[Node]:
        """Apply several linear layers to one input, whose name says where in the network it is."""
        return [linear(tokens, layer) for layer in layers]

    def gelu(self, values: Node) -> Node:
        """The tanh form, spelt out: OpenVINO would fuse its own GELU into a slower float32 product."""
        return values * op.sigmoid(values * (constant(1.5957691) + values * values * constant(0.0713548)))


class Int8(Arithmetic):
    """SmoothQuant (Xiao et al. 2023, arXiv:2211.10438), on inputs centred in their calibrated range."""

    def __init__(self, calibration: Weights) -> None:
        self._ranges = calibration

    def project(self, name: str, tokens: Node, layers: list[Affine]) -> list[Node]:
        low, high = self._ranges[name]
        centre, reach = (high + low) / 2, np.maximum(high - low, 1e-3) / 2
        heaviest = np.max([np.abs(layer.weight).max(axis=0) for layer in layers], axis=0)
        step = reach**SMOOTHING / heaviest ** (1 - SMOOTHING)
        step *= (reach / step).max() / 127
        limits = (centre - 128 * step, centre + 127 * step, -128, 127)
        levels = op.fake_quantize(tokens, *map(constant, limits), levels=256)
        return [
            op.matmul(levels, _rounded(weight * step), False, True) + constant(bias + weight @ centre)
            for weight, bias in layers
        ]

    def gelu(self, values: Node) -> Node:
        return op.gelu(values, "tanh")


def _rounded(weight: Floats) -> Node:
    steps = np.abs(weight).max(axis=1, keepdims=True) / 127
    return op.convert(op.constant(np.rint(weight / steps).astype(np.int8)), np.float32) * constant(steps)
