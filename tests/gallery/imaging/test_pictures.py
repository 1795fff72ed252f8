import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from gallery import imaging
from gallery.imaging import PICTURE_SUFFIXES, UnreadablePicture
from tests.gallery.imaging.samples import as_vips, chart, decode, noise, patch_error, saved, tiff

KINDS = {
    "JPEG": ("jpg", "image/jpeg"),
    "PNG": ("png", "image/png"),
    "TIFF": ("tif", "image/tiff"),
    "JPEG2000": ("jp2", "image/jp2"),
    "WEBP": ("webp", "image/webp"),
    "GIF": ("gif", "image/gif"),
    "AVIF": ("avif", "image/avif"),
    "HEIC": ("heic", "image/heic"),
    "BMP": ("bmp", "image/bmp"),
}
# How a camera stores an upright scene under each EXIF orientation.
STORED_AS = {
    1: lambda scene: scene,
    2: np.fliplr,
    3: lambda scene: np.rot90(scene, 2),
    4: np.flipud,
    5: lambda scene: scene.swapaxes(0, 1),
    6: np.rot90,
    7: lambda scene: np.rot90(scene, 2).swapaxes(0, 1),
    8: lambda scene: np.rot90(scene, -1),
}


@cache
def noisy_file(kind):
    return saved(noise(96, 128), kind)


def oriented(scene, orientation, kind):
    stored = STORED_AS[orientation](scene)
    if kind == "planar TIFF":
        tag = (ExifTags.Base.Orientation, "H", 1, orientation)
        options = {"planarconfig": "separate", "photometric": "rgb", "tile": (16, 16), "extratags": [tag]}
        return tiff((np.moveaxis(stored, 2, 0), options))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return saved(stored, kind, exif=exif.tobytes())


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_is_known_by_its_content(kind, inspect):
    data = saved(chart(), kind)
    found = inspect(data)
    assert (found.extension, found.media_type) == KINDS[kind]
    assert f".{found.extension}" in PICTURE_SUFFIXES
    assert [(page.number, page.width, page.height) for page in found.pages] == [(0, 192, 32)]
    assert found.embedded == {}
    pixels = decode(data)
    assert (pixels.shape, pixels.dtype) == ((32, 192, 3), np.uint8)
    assert patch_error(pixels) <= 6


def test_a_bare_jpeg_2000_codestream_is_read():
    assert patch_error(decode(saved(chart(), "JPEG2000", no_jp2=True))) == 0


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "planar TIFF", "WEBP", "AVIF", "HEIC"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_a_picture_is_turned_upright_exactly_once(kind, orientation, inspect):
    scene = np.full((96, 64, 3), 255, np.uint8)
    scene[:32, :32] = (255, 0, 0)
    data = oriented(scene, orientation, kind)
    (page,) = inspect(data).pages
    assert (page.width, page.height) == (64, 96)
    for step in (1, 4):
        assert np.abs(decode(data, longest=96 // step) - scene[::step, ::step].astype(int)).mean() < 6


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "JPEG2000", "TIFF", "BMP"]),
    st.integers(1, 300),
    st.integers(1, 300),
    st.integers(1, 400),
)
def test_a_picture_fits_the_size_asked_for_and_is_never_enlarged(kind, width, height, longest):
    pixels = decode(saved(np.full((height, width, 3), 90, np.uint8), kind), longest=longest)
    scale = min(1, longest / max(width, height))
    assert max(pixels.shape[:2]) == min(longest, max(width, height))
    assert pixels.shape == pytest.approx((height * scale, width * scale, 3), abs=1)
    assert np.abs(pixels - 90.0).max() <= 3


@pytest.mark.parametrize(
    "name", ["O'Neill [page=2].png", "scan.jpg[shrink=8]", "Åre %s.svg", os.fsdecode(b"G\xf6ta")]
)
def test_a_files_name_means_nothing(name, tmp_path):
    path = tmp_path / name
    path.write_bytes(saved(chart(), "JPEG"))
    assert decode(path).shape == (32, 192, 3)


def test_a_replaced_file_gives_the_new_picture(tmp_path):
    path = tmp_path / "picture.png"
    for colour in [(255, 0, 0), (0, 0, 255)]:
        path.write_bytes(saved(chart([colour]), "PNG"))
        assert tuple(decode(path)[0, 0]) == colour


@pytest.mark.parametrize(
    "data",
    [
        b"Notes on the scans",
        b"BMW archive, list of boxes",
        b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        b"%PDF-1.4\n",
        b"2 2\n1 2\n3 4\n",
        b"P5 1 1 255 x",
        b"\xb6\xa6\xf2\x08" + bytes(100),
        b"\0\0\0\x18ftypmp42" + bytes(100),
    ],
)
def test_other_formats_are_refused(data, inspect):
    for read in (inspect, decode):
        with pytest.raises(UnreadablePicture, match="not a picture in a format that Likeness reads"):
            read(data)


def test_an_empty_or_missing_file_is_named_as_such(tmp_path):
    with pytest.raises(UnreadablePicture, match=r"^the file is empty$"):
        decode(b"")
    with pytest.raises(UnreadablePicture, match=r"^the file cannot be opened \([^/]+\)$"):
        decode(tmp_path / "gone.jpg")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.1, 0.6, 0.97])
@pytest.mark.parametrize("longest", [20, 128])
def test_a_truncated_file_is_refused(kind, share, longest, tmp_path):
    data = noisy_file(kind)
    path = tmp_path / "cut"
    path.write_bytes(data[: int(len(data) * share)])
    for source in (path, path.read_bytes()):
        with pytest.raises(UnreadablePicture, match=r"^the file is cut short or damaged$"):
            decode(source, longest=longest)


@pytest.mark.parametrize("tile", [False, True])
@pytest.mark.parametrize("compression", ["lzw", "deflate"])
def test_a_tiff_with_a_damaged_middle_is_refused(tile, compression):
    data = bytearray(as_vips(noise()).tiffsave_buffer(compression=compression, tile=tile))
    data[50_000:130_000] = b"\xff" * 80_000
    with pytest.raises(UnreadablePicture, match="damaged"):
        decode(bytes(data), longest=50)


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(sorted(KINDS)), st.dictionaries(st.integers(4, 300), st.integers(0, 255), max_size=4))
def test_a_scrambled_header_gives_pixels_or_a_plain_reason(kind, changes):
    data = bytearray(noisy_file(kind))
    for position, value in changes.items():
        data[position] = value
    with suppress(UnreadablePicture):
        pixels = imaging.decode(bytes(data), longest=40, max_pixels=1_000_000)
        assert pixels.shape[2] == 3
        assert max(pixels.shape) <= 40


def test_threads_do_not_disturb_each_other():
    def outcome(data):
        try:
            return decode(data, longest=50).tobytes()
        except UnreadablePicture as error:
            return str(error)

    files = [data for kind in KINDS for data in (noisy_file(kind), noisy_file(kind)[:-500])]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, files * 5)) == [outcome(data) for data in files] * 5
