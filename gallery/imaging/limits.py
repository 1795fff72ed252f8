"""The limits that hold whatever number of pixels the caller allows."""

import math

from .errors import TooManyPixels, UnreadablePicture

MAX_PAGES = 2_000
MAX_CHANNELS = 8
MAX_SIDE = 200_000
MAX_PIXELS_DECODED_WHOLE = 120_000_000


def check_size(width: int, height: int, max_pixels: int) -> None:
    if width * height > max_pixels:
        raise TooManyPixels(_over_limit(width * height, max_pixels))
    if max(width, height) > MAX_SIDE:
        raise TooManyPixels(f"it has a side of {max(width, height):,} pixels; the limit is {MAX_SIDE:,}")


def check_decoded_whole(pixels: int, kind: str) -> None:
    """Refuse a large picture of a kind that has to be held in memory all at once."""
    if pixels > MAX_PIXELS_DECODED_WHOLE:
        raise TooManyPixels(
            f"{_over_limit(pixels, MAX_PIXELS_DECODED_WHOLE)} for {kind}, so save it as an ordinary TIFF"
        )


def check_page_count(count: int) -> None:
    if count > MAX_PAGES:
        raise UnreadablePicture(f"it has more pages than the limit of {MAX_PAGES:,}")


def _over_limit(pixels: int, limit: int) -> str:
    rounded_up = math.ceil(pixels / 100_000) / 10
    return f"it has {rounded_up:,.10g} megapixels; the limit is {limit / 1e6:,.10g}"
