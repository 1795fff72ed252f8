"""Drawn shapes whose properties are known."""

import cv2
import numpy as np

BOOT = np.array([-0.5 - 0.9j, 0.1 - 0.8j, 0.05 + 0.1j, 1.1 + 0.45j, 0.8 + 0.75j, -0.1 + 0.5j, -0.6 + 0.7j])
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * 0.7
BAR = np.array([-1 - 0.25j, 1 - 0.25j, 1 + 0.25j, -1 + 0.25j])


def flower(petals, depth=0.3, points=512):
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    return (1 + depth * np.cos(petals * angles)) / (1 + depth) * np.exp(1j * angles)


def circle(points=512):
    return flower(0, 0, points)


def drawn(corners, size=90, degrees=0, centre=128 + 128j):
    """A filled polygon in a mask of 256 x 256."""
    placed = centre + size * np.exp(1j * np.radians(degrees)) * corners
    points = np.rint(16 * np.column_stack([placed.real, placed.imag])).astype(np.int32)
    return cv2.fillPoly(np.zeros((256, 256), np.uint8), [points], 1, shift=4) > 0


def painted(mask, figure=(255, 255, 255), ground=(0, 0, 0)):
    return np.where(mask[..., None], figure, ground).astype(np.uint8)


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()
