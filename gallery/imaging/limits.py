"""The limits that hold whatever number of pixels the caller allows."""

import math
from gettext import gettext as _

from .errors import TooManyPixels, UnreadablePicture

MAX_PAGES = 2_000
MAX_CHANNELS = 8
MAX_SIDE = 200_000
MAX_PIXELS_DECODED_WHOLE = 120_000_000


def check_size(width: int, height: int, max_pixels: int) -> None:
    if width * height > max_pixels:
        raise TooManyPixels(_over_limit(width * height, max_pixels))
    if max(width, height) > MAX_SIDE:
        raise TooManyPixels(
            _("it has a side of {side:,} pixels; the limit is {limit:,}").format(
                side=max(width, height), limit=MAX_SIDE
            )
        )


def check_decoded_whole(pixels: int, kind: str) -> None:
    """Refuse a large picture of a kind that has to be held in memory all at once."""
    if pixels > MAX_PIXELS_DECODED_WHOLE:
        raise TooManyPixels(
            _("{excess} for {kind}, so save it as an ordinary TIFF").format(
                excess=_over_limit(pixels, MAX_PIXELS_DECODED_WHOLE), kind=kind
            )
        )


def check_page_count(count: int) -> None:
    if count > MAX_PAGES:
        raise UnreadablePicture(_("it has more pages than the limit of {limit:,}").format(limit=MAX_PAGES))


def _over_limit(pixels: int, limit: int) -> str:
    rounded_up = math.ceil(pixels / 100_000) / 10
    return _("it has {size:,.10g} megapixels; the limit is {limit:,.10g}").format(
        size=rounded_up, limit=limit / 1e6
    )
