"""Colour spaces (Zhang 2019, section 4.2). A conversion takes 8-bit sRGB (..., 3) and keeps its shape."""

from collections.abc import Callable

import cv2
import numpy as np
from skimage.color.colorconv import rgb2lab, rgb2luv, rgb2xyz

from search.vision.arrays import Floats, Pixels


def converted(pixels: Pixels, code: int) -> Floats:
    row = pixels.reshape(1, -1, 3).astype(np.float32) / 255
    return np.asarray(cv2.cvtColor(row, code), np.float32).reshape(pixels.shape)


def to_xyz(pixels: Pixels) -> Floats:
    """CIE XYZ under D65, with white at Y = 1."""
    return np.asarray(rgb2xyz(pixels), np.float32)


def to_lab(pixels: Pixels) -> Floats:
    """CIELAB, in which a distance of about 2 can just be seen."""
    return np.asarray(rgb2lab(pixels), np.float32)


def from_lab(lab: Floats) -> Pixels:
    """Back to sRGB, clipping what it cannot show."""
    rgb = cv2.cvtColor(lab.reshape(1, -1, 3), cv2.COLOR_Lab2RGB)
    return np.asarray(np.rint(255 * rgb.clip(0, 1)), np.uint8).reshape(lab.shape)


def to_luv(pixels: Pixels) -> Floats:
    """CIE 1976 L*u*v*, with L* from 0 to 100."""
    return np.asarray(rgb2luv(pixels), np.float32)


def to_hsv(pixels: Pixels) -> Floats:
    """Hue in degrees; saturation and value from 0 to 1."""
    return converted(pixels, cv2.COLOR_RGB2HSV)


def to_hsl(pixels: Pixels) -> Floats:
    """Hue in degrees; saturation and lightness from 0 to 1."""
    return converted(pixels, cv2.COLOR_RGB2HLS)[..., [0, 2, 1]]


def to_hsi(pixels: Pixels) -> Floats:
    """Hue in degrees; saturation and intensity from 0 to 1."""
    intensity = pixels.mean(axis=-1)
    saturation = (intensity - pixels.min(axis=-1)) / np.maximum(intensity, 1e-6)
    return np.stack([to_hsv(pixels)[..., 0], saturation, intensity / 255], axis=-1, dtype=np.float32)


def to_ycbcr(pixels: Pixels) -> Floats:
    """Y'CbCr as in JPEG: each from 0 to 255."""
    return 255 * converted(pixels, cv2.COLOR_RGB2YCrCb)[..., [0, 2, 1]] + np.array([0, 0.5, 0.5], np.float32)


SPACES: dict[str, Callable[[Pixels], Floats]] = {
    "XYZ": to_xyz,
    "Lab": to_lab,
    "LUV": to_luv,
    "HSV": to_hsv,
    "HSL": to_hsl,
    "HSI": to_hsi,
    "YCbCr": to_ycbcr,
}
