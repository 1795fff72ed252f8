"""Reads the region, size, rotation, quality and format of a request (IIIF Image API 3.0, section 4)."""

import re
from dataclasses import dataclass
from fractions import Fraction
from http import HTTPStatus
from typing import NamedTuple

from gallery.imaging.pyramids import TILE

MAX_SIDE = 4096
QUALITIES = ("default", "color", "gray", "bitonal")
MEDIA_TYPES = {"jpg": "image/jpeg", "png": "image/png", "webp": "image/webp"}

_WHOLE = "([0-9]{1,9})"
_DECIMAL = r"([0-9]{1,9}(?:\.[0-9]{1,20})?)"


class Refusal(Exception):
    def __init__(self, message: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status


class Size(NamedTuple):
    width: int
    height: int

    def halved(self, times: int) -> "Size":
        """Rounded up, as viewers do."""
        return Size(-(-self.width >> times), -(-self.height >> times))


class Region(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)


@dataclass(frozen=True, slots=True)
class ImageRequest:
    full: Size
    region: Region
    size: Size
    is_mirrored: bool
    degrees: int
    quality: str
    format: str

    @property
    def is_whole(self) -> bool:
        return self.region.size == self.full

    @property
    def canonical(self) -> str:
        region = "full" if self.is_whole else ",".join(map(str, self.region))
        size = "max" if self.size == largest(self.region.size) else ",".join(map(str, self.size))
        return f"{region}/{size}/{'!' * self.is_mirrored}{self.degrees}/{self.quality}.{self.format}"

    @property
    def is_tile(self) -> bool:
        """Whether it is one of the few images that info.json leads a viewer to ask for."""
        is_plain = not (self.is_mirrored or self.degrees) and (self.quality, self.format) == (
            "default",
            "jpg",
        )
        return is_plain and any(map(self._is_tile_at, range(level_count(self.full))))

    def _is_tile_at(self, halvings: int) -> bool:
        x, y, span = self.region.x, self.region.y, TILE << halvings
        cell = Size(min(span, self.full.width - x), min(span, self.full.height - y))
        return x % span == y % span == 0 and (self.region.size, self.size) == (cell, cell.halved(halvings))


def read_request(full: Size, region: str, size: str, rotation: str, file_name: str) -> ImageRequest:
    """Raises Refusal."""
    quality, _, extension = file_name.rpartition(".")
    if quality not in QUALITIES:
        raise Refusal(f"The quality must be one of {', '.join(QUALITIES)}, followed by a format.")
    if extension not in MEDIA_TYPES:
        raise Refusal(f"The format must be one of {', '.join(MEDIA_TYPES)}.")
    degrees = _numbers(f"!?{_DECIMAL}", rotation)
    if not degrees or degrees[0] not in (0, 90, 180, 270, 360):
        raise Refusal("The rotation must be 0, 90, 180 or 270, with ! before it for a mirror image.")
    part = _read_region(region, full)
    turn = rotation.startswith("!"), int(degrees[0]) % 360
    quality = "default" if quality == "color" else quality
    return ImageRequest(full, part, _read_size(size, part.size), *turn, quality, extension)


def level_count(full: Size) -> int:
    """Down to the level that fits in one tile."""
    return ((max(full) - 1) // TILE).bit_length() + 1


def largest(region: Size) -> Size:
    return _scaled(region, min(Fraction(1), Fraction(MAX_SIDE, max(region))))


def _read_region(text: str, full: Size) -> Region:
    if text == "full":
        return Region(0, 0, *full)
    if text == "square":
        side = min(full)
        return Region((full.width - side) // 2, (full.height - side) // 2, side, side)
    if shares := _numbers("pct:" + ",".join([_DECIMAL] * 4), text):
        numbers = [share * side / 100 for share, side in zip(shares, (*full, *full), strict=True)]
    elif not (numbers := _numbers(",".join([_WHOLE] * 4), text)):
        raise Refusal("The region must be full, square, x,y,w,h or pct:x,y,w,h.")
    x, y, width, height = map(round, numbers)
    region = Region(x, y, min(width, full.width - x), min(height, full.height - y))
    if min(region.size) < 1:
        raise Refusal(f"The region holds none of the picture, which is {full.width} by {full.height} pixels.")
    return region


def _read_size(text: str, region: Size) -> Size:
    size = _asked_size(text, region)
    if size.width > region.width or size.height > region.height:
        status = HTTPStatus.NOT_IMPLEMENTED if text.startswith("^") else HTTPStatus.BAD_REQUEST
        raise Refusal(
            f"Nothing is enlarged, and the region is {region.width} by {region.height} pixels.", status
        )
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise Refusal(f"Width and height must be from 1 to {MAX_SIDE} pixels.")
    return size


def _asked_size(text: str, region: Size) -> Size:
    if text == "max":
        return largest(region)
    text = f"!{MAX_SIDE},{MAX_SIDE}" if text == "^max" else text.removeprefix("^")
    if exact := _numbers(f"{_WHOLE},{_WHOLE}", text):
        return Size(*map(int, exact))
    if bounds := _numbers(f"!{_WHOLE},{_WHOLE}", text):
        scale = min(bounds[0] / region.width, bounds[1] / region.height, Fraction(MAX_SIDE, max(region)))
        return _scaled(region, scale)
    for form, whole in (
        (f"{_WHOLE},", region.width),
        (f",{_WHOLE}", region.height),
        (f"pct:{_DECIMAL}", 100),
    ):
        if part := _numbers(form, text):
            return _scaled(region, part[0] / whole)
    raise Refusal("The size must be max, w, or ,h or w,h or !w,h or pct:n.")


def _scaled(size: Size, scale: Fraction) -> Size:
    """A thin strip keeps one pixel across, as long as there is one along."""
    least = int(max(size) * scale >= 1)
    return Size(*(max(least, round(side * scale)) for side in size))


def _numbers(form: str, text: str) -> list[Fraction]:
    match = re.fullmatch(form, text)
    return list(map(Fraction, match.groups())) if match else []
