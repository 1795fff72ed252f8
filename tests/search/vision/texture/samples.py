"""Textures whose properties are known."""

import numpy as np
from scipy import ndimage


def grating(frequency, degrees=0.0, side=128):
    """A sine wave of amplitude 0.4 that advances `degrees` clockwise from the rows."""
    y, x = np.mgrid[:side, :side]
    angle = np.radians(degrees)
    phase = 2 * np.pi * frequency * (x * np.cos(angle) + y * np.sin(angle))
    return (0.5 + 0.4 * np.cos(phase)).astype(np.float32)


def checks(cell, side=128):
    return (np.indices((side, side)) // cell).sum(axis=0).astype(np.float32) % 2


def noise(blur=0, seed=0, side=128):
    """Random grey levels from 0 to 1, blurred by one width or by one for each axis."""
    values = ndimage.gaussian_filter(np.random.default_rng(seed).random((side, side)), blur, mode="wrap")
    return ((values - values.min()) / np.ptp(values)).astype(np.float32)


def as_pixels(grey):
    return np.repeat(np.rint(255 * grey).astype(np.uint8)[..., None], 3, axis=2)
