"""Small pictures, made on the spot, and ways to read them back."""

import struct
import zlib
from io import BytesIO

import numpy as np
import pillow_heif
import pyvips
import tifffile
from PIL import Image

from gallery import imaging

MAX_PIXELS = 1_000_000_000
PATCHES = [(200, 40, 40), (50, 160, 70), (50, 80, 170), (240, 210, 60), (128, 128, 128), (255, 255, 255)]
PATCH_SIDE = 32


def decode(source, page=0, longest=4000):
    return imaging.decode(source, page, longest=longest, max_pixels=MAX_PIXELS)


def chart(colours=PATCHES):
    return np.array([colours], np.uint8).repeat(PATCH_SIDE, 0).repeat(PATCH_SIDE, 1)


def patch_error(pixels, colours=PATCHES):
    """The largest difference, in any channel, between the middles of a chart's patches and `colours`."""
    middles = pixels[PATCH_SIDE // 2, PATCH_SIDE // 2 :: PATCH_SIDE]
    return np.abs(middles.astype(int) - colours).max()


def noise(height=200, width=300):
    return np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8)


def as_vips(pixels):
    return pyvips.Image.new_from_array(pixels, interpretation="srgb")


def saved(image, kind, **options):
    image = Image.fromarray(image) if isinstance(image, np.ndarray) else image
    stream = BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image).save(stream, **options)
    else:
        image.save(stream, kind, **options)
    return stream.getvalue()


def tiff(*directories, **file_options):
    """Each directory is an array, or an array with tifffile's options for it."""
    stream = BytesIO()
    with tifffile.TiffWriter(stream, **file_options) as writer:
        for directory in directories:
            samples, options = directory if isinstance(directory, tuple) else (directory, {})
            writer.write(samples, metadata=None, **options)
    return stream.getvalue()


def png_claiming(width, height, interlaced=False):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, interlaced)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(bytes(10_000))) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def with_box(jp2, kind, content, replacing=None):
    """Add a box to the end of a JP2 file, or put it in the place of one within the header box."""
    box = struct.pack(">I4s", 8 + len(content), kind) + content
    if replacing is None:
        return jp2 + box
    header, start = jp2.index(b"jp2h") - 4, jp2.index(replacing) - 4
    old_length = int.from_bytes(jp2[start : start + 4])
    header_length = int.from_bytes(jp2[header : header + 4]) + len(box) - old_length
    return (
        jp2[:header] + header_length.to_bytes(4) + jp2[header + 4 : start] + box + jp2[start + old_length :]
    )
