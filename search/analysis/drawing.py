"""Draws each panel of the analysis page. Slow to import."""

import io
from collections.abc import Callable, Sequence
from functools import partial

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps
from skimage.segmentation import find_boundaries

from search.networks import resnet
from search.vision import transforms
from search.vision.arrays import Grey, Pixels
from search.vision.segmentation import segment, segments_picture
from search.vision.shape.figure import silhouette
from search.vision.texture import gabor

Size = tuple[int, int]

CHART = (1440, 1080)
"""Larger than a panel, since shrinking smooths the edges."""
CHANNEL_INKS = ("#d1493f", "#3f9d5b", "#3f78d1")
LEVELS, HUES = 64, 36
MAPS_SHOWN, MAP_COLUMNS, MAP_SIDE = 12, 4, 224
MAP_PARTS = (7, 7)
OUTLINE_INK = (255, 214, 10)


def framed(drawing: Image.Image, size: Size) -> bytes:
    """A WebP of exactly this size, transparent around the drawing so that it suits a light or a dark page."""
    ImageOps.pad(drawing.convert("RGBA"), size).save(data := io.BytesIO(), "WEBP", quality=85, method=1)
    return data.getvalue()


def channels(pixels: Pixels) -> Image.Image:
    chart = Image.new("RGBA", CHART)
    pen, step, height = ImageDraw.Draw(chart), CHART[0] / LEVELS, CHART[1] / 3
    for channel, ink in enumerate(CHANNEL_INKS):
        counts, floor = np.histogram(pixels[..., channel], LEVELS, (0, 256))[0], (channel + 1) * height
        for level, share in enumerate(counts / counts.max()):
            pen.rectangle(
                (level * step, floor - 6 - 0.88 * height * share, (level + 0.75) * step, floor), ink
            )
    return chart


def hues(pixels: Pixels) -> Image.Image:
    """A petal for each hue. Its area is the hue's amount, in which pale and dark pixels count for little."""
    hue = cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL)[..., 0]
    amounts = np.histogram(hue, HUES, (0, 256), weights=np.ptp(pixels, axis=2).astype(float))[0]
    side = min(CHART)
    chart = Image.new("RGBA", (side, side))
    pen, step = ImageDraw.Draw(chart), 360 / HUES
    for number, length in enumerate(np.sqrt(amounts / max(amounts.max(), 1))):
        ink, inset = f"hsv({(number + 0.5) * step}, 72%, 88%)", side / 2 * (1 - 0.92 * length)
        angles = number * step - 89.5, (number + 1) * step - 90.5
        pen.arc((0, 0, side, side), *angles, ink, width=side // 50)
        pen.pieslice((inset, inset, side - inset, side - inset), *angles, ink)
    return chart


def fourier(pixels: Pixels) -> Image.Image:
    return _glowing(transforms.fourier_picture(_grey(pixels)))


def windowed_fourier(pixels: Pixels) -> Image.Image:
    return _glowing(transforms.windowed_fourier_picture(_grey(pixels)))


def wavelets(pixels: Pixels) -> Image.Image:
    return Image.fromarray(transforms.wavelet_picture(_grey(pixels)))


def gabor_filters(pixels: Pixels) -> Image.Image:
    kernels = np.concatenate(gabor.kernel_pictures())
    return _mosaic([Image.fromarray(kernel).resize((128, 128)) for kernel in kernels], gabor.ORIENTATIONS)


def gabor_responses(pixels: Pixels) -> Image.Image:
    responses = np.concatenate(gabor.response_pictures(pixels))
    return _mosaic([_glowing(response) for response in responses], gabor.ORIENTATIONS)


def k_means(pixels: Pixels) -> Image.Image:
    return Image.fromarray(segments_picture(pixels, segment(pixels, "k-means")))


def jseg(pixels: Pixels) -> Image.Image:
    labels = segment(pixels, "jseg")
    regions = segments_picture(pixels, labels)
    regions[find_boundaries(labels)] = 255
    return Image.fromarray(regions)


def outline(pixels: Pixels) -> Image.Image:
    figure = silhouette(pixels)
    shown = np.where(figure[..., None], pixels, pixels // 3)
    contours, _ = cv2.findContours(figure.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return Image.fromarray(cv2.drawContours(shown, contours, -1, OUTLINE_INK, 2, cv2.LINE_AA))


def feature_maps(pixels: Pixels, stage: int) -> Image.Image:
    """The stage's maps that differ most between parts of the picture, each in the picture's own shape."""
    maps = resnet.feature_maps(pixels)[stage]
    contrasts = np.array([cv2.resize(one, MAP_PARTS, interpolation=cv2.INTER_AREA).std() for one in maps])
    liveliest = maps[np.argsort(-contrasts)[:MAPS_SHOWN]]
    levels = 255 * liveliest / np.maximum(liveliest.max(axis=(1, 2), keepdims=True), 1e-6)
    height, width = (max(1, side * MAP_SIDE // max(pixels.shape[:2])) for side in pixels.shape[:2])
    tiles = [
        _glowing(tile).resize((width, height), Image.Resampling.NEAREST) for tile in levels.astype(np.uint8)
    ]
    return _mosaic(tiles, MAP_COLUMNS if height > width else MAPS_SHOWN // MAP_COLUMNS)


DRAWINGS: dict[str, Callable[[Pixels], Image.Image]] = {
    "channels": channels,
    "hues": hues,
    "fourier": fourier,
    "windowed-fourier": windowed_fourier,
    "wavelets": wavelets,
    "gabor-filters": gabor_filters,
    "gabor-responses": gabor_responses,
    "k-means": k_means,
    "jseg": jseg,
    "outline": outline,
    **{f"stage-{stage + 1}": partial(feature_maps, stage=stage) for stage in range(4)},
}


def _grey(pixels: Pixels) -> Grey:
    return np.asarray(Image.fromarray(pixels).convert("L"))


def _glowing(strengths: Grey) -> Image.Image:
    return Image.fromarray(cv2.applyColorMap(strengths, cv2.COLORMAP_MAGMA)[..., ::-1])


def _mosaic(tiles: Sequence[Image.Image], columns: int) -> Image.Image:
    gap = max(tiles[0].size) // 32
    across, down = (side + gap for side in tiles[0].size)
    mosaic = Image.new("RGBA", (columns * across - gap, len(tiles) // columns * down - gap))
    for number, tile in enumerate(tiles):
        mosaic.paste(tile, (number % columns * across, number // columns * down))
    return mosaic
