"""Resizing and encoding of pixels that are already decoded."""

import numpy as np
import pyvips
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]


def shrink(pixels: Pixels, longest: int) -> Pixels:
    """Fit (H, W, 3) pixels within `longest` on each side, without enlarging them."""
    height, width = pixels.shape[:2]
    if max(width, height) <= longest:
        return pixels
    return to_pixels(resize(_to_image(pixels), *fitted(width, height, longest)))


def encode_jpeg(pixels: Pixels, quality: int = 82) -> bytes:
    """Make a JPEG of (H, W, 3) sRGB pixels that carries no metadata."""
    return bytes(_to_image(pixels).jpegsave_buffer(Q=quality, optimize_coding=True, keep="none"))


def fitted(width: int, height: int, longest: int) -> tuple[int, int]:
    scale = min(1, longest / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


def resize(image: pyvips.Image, width: int, height: int) -> pyvips.Image:
    if (image.width, image.height) == (width, height):
        return image
    return image.resize(width / image.width, vscale=height / image.height)


def to_pixels(image: pyvips.Image) -> Pixels:
    return np.asarray(image.numpy(), dtype=np.uint8)


def _to_image(pixels: Pixels) -> pyvips.Image:
    height, width, bands = pixels.shape
    return pyvips.Image.new_from_memory(np.ascontiguousarray(pixels).data, width, height, bands, "uchar")
