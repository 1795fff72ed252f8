"""The input scaling of networks trained on ImageNet's statistics."""

import numpy as np
import openvino.opset13 as op
from openvino import Node

MEAN = np.array([0.485, 0.456, 0.406], np.float32) * 255
DEVIATION = np.array([0.229, 0.224, 0.225], np.float32) * 255


def standardise(pixels: Node) -> Node:
    return (op.convert(pixels, np.float32) - op.constant(MEAN)) / op.constant(DEVIATION)
