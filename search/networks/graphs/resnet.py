"""ResNet-18 without its classifier."""

import numpy as np
import openvino.opset13 as op
from openvino import Model, Node

from search.networks.checkpoints import RESNET
from search.networks.graphs.layers import IMAGENET_DEVIATION, IMAGENET_MEAN, constant, standardise


def build(size: tuple[int, int]) -> Model:
    """Pixels of that size in; the feature maps of the four stages out."""
    weights = RESNET.weights()

    def convolve(maps: Node, layer: str, stride: int = 1) -> Node:
        kernels = weights[f"{layer}.convolution.weight"]
        padding = [kernels.shape[-1] // 2] * 2
        maps = op.convolution(maps, constant(kernels), [stride, stride], padding, padding, [1, 1])
        statistics = ("weight", "bias", "running_mean", "running_var")
        return op.batch_norm_inference(
            maps, *(constant(weights[f"{layer}.normalization.{name}"]) for name in statistics), 1e-5
        )

    def residual(maps: Node, block: str, stride: int) -> Node:
        change = convolve(op.relu(convolve(maps, f"{block}.layer.0", stride)), f"{block}.layer.1")
        return op.relu(op.add(change, maps if stride == 1 else convolve(maps, f"{block}.shortcut", stride)))

    pixels = op.parameter([*size, 3], np.uint8)
    maps = op.unsqueeze(op.transpose(standardise(pixels, IMAGENET_MEAN, IMAGENET_DEVIATION), [2, 0, 1]), 0)
    maps = op.relu(convolve(maps, "resnet.embedder.embedder", stride=2))
    maps = op.max_pool(maps, [2, 2], [1, 1], [1, 1], [1, 1], [3, 3]).output(0)
    stages = []
    for stage, stride in enumerate((1, 2, 2, 2)):
        blocks = f"resnet.encoder.stages.{stage}.layers"
        maps = residual(residual(maps, f"{blocks}.0", stride), f"{blocks}.1", 1)
        stages.append(maps)
    return Model(stages, [pixels])
