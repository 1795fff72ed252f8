"""Makes the image that a request describes, from the smallest stored copy that is fine enough."""

from contextlib import nullcontext, suppress

import pyvips

from gallery import disk, storage
from gallery.audience import Audience
from gallery.iiif.parameters import MAX_SIDE, ImageRequest, Region
from gallery.iiif.pyramids import NotReady, heavy_turn, pyramid_of
from gallery.imaging.pixels import resize
from gallery.imaging.pyramids import open_level
from gallery.models import Picture
from gallery.models.pictures import RENDITION_SIZES, THUMBNAIL
from gallery.renditions import rendition_of, tile_folder
from gallery.resolution import capped

LARGEST_WITHOUT_PYRAMID = RENDITION_SIZES[-1]
PATIENCE_SECONDS = 5
HEAVY_FROM_PIXELS = LARGEST_WITHOUT_PYRAMID**2
MOST_PIXELS_READ = (2 * MAX_SIDE) ** 2
SAVE_OPTIONS = {"jpg": {"Q": 85}, "png": {"compression": 1}, "webp": {"Q": 85, "effort": 1}}


def image_for(picture: Picture, audience: Audience, wanted: ImageRequest) -> bytes:
    """Only tiles are kept, so no run of requests can store more than the picture once at each level."""
    if not wanted.is_tile:
        return _make(picture, audience, wanted)
    name = "-".join(map(str, (picture.page, *wanted.full, *wanted.region, *wanted.size)))
    path = tile_folder(picture.original_id) / f"{name}.jpg"
    with suppress(FileNotFoundError):
        if kept := path.read_bytes():
            return kept
    tile = _make(picture, audience, wanted)
    # A full disk need not stop anybody looking.
    with suppress(OSError):
        disk.write_whole(path, tile)
    return tile


def _make(picture: Picture, audience: Audience, wanted: ImageRequest) -> bytes:
    if wanted.is_whole and max(wanted.size) <= THUMBNAIL:
        return _finish(_rendition(picture, audience, THUMBNAIL), wanted)
    if max(wanted.full) <= LARGEST_WITHOUT_PYRAMID:
        return _finish(_rendition(picture, audience, RENDITION_SIZES[-1]).crop(*wanted.region), wanted)
    pyramid = pyramid_of(picture, max(wanted.full), PATIENCE_SECONDS)
    try:
        level, halvings = open_level(pyramid, _halvings(wanted))
        part = _crop(level, halvings, wanted.region)
        with heavy_turn(PATIENCE_SECONDS) if part.width * part.height > HEAVY_FROM_PIXELS else nullcontext():
            return _finish(part, wanted)
    except pyvips.Error as error:
        # It is damaged, so the next request had better build it anew.
        storage.remove(pyramid)
        raise NotReady from error


def _rendition(picture: Picture, audience: Audience, size: int) -> pyvips.Image:
    return pyvips.Image.jpegload(rendition_of(picture, capped(size, picture, audience)), memory=True)


def _halvings(wanted: ImageRequest) -> int:
    """As many as leave the wanted size; more if that is so squashed that it would read the whole scan."""
    halvings, region = 0, wanted.region.size
    while 2 << halvings <= max(region):
        here, below = region.halved(halvings), region.halved(halvings + 1)
        is_too_coarse = below.width < wanted.size.width or below.height < wanted.size.height
        if is_too_coarse and here.width * here.height <= MOST_PIXELS_READ:
            break
        halvings += 1
    return halvings


def _crop(level: pyvips.Image, halvings: int, region: Region) -> pyvips.Image:
    """A level's size is rounded down, so the region may reach a pixel beyond it."""
    width, height = region.size.halved(halvings)
    padded = level.embed(0, 0, level.width + 1, level.height + 1, extend="copy")
    return padded.crop(region.x >> halvings, region.y >> halvings, width, height)


def _finish(part: pyvips.Image, wanted: ImageRequest) -> bytes:
    image = resize(part, *wanted.size)
    if wanted.is_mirrored:
        image = image.fliphor()
    if wanted.degrees:
        image = image.copy_memory().rot(f"d{wanted.degrees}")
    if wanted.quality != "default":
        image = image.colourspace("b-w")
    if wanted.quality == "bitonal":
        image = image >= 128
    return bytes(image.write_to_buffer(f".{wanted.format}", keep="none", **SAVE_OPTIONS[wanted.format]))
