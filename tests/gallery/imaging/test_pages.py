from io import BytesIO

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from gallery.imaging import UnreadablePicture
from tests.gallery.imaging.samples import PATCHES, as_vips, chart, decode, noise, patch_error, saved, tiff

SCANNERS_OWN_TAG = (55555, "H", 1, 7)
TILED = {"tile": (16, 16), "extratags": [SCANNERS_OWN_TAG]}
REDUCED = {"subfiletype": 1}


def flat(side, tone):
    return np.full((side, side), tone, np.uint8)


def tones_of_pages(data, inspect):
    return [decode(data, page.number)[0, 0, 0] for page in inspect(data).pages]


def test_each_page_of_a_group_4_tiff_is_a_picture(inspect):
    sheets = [np.tile(np.arange(90) >= 10 * number, (40 + number, 1)) for number in range(9)]
    first, *others = map(Image.fromarray, sheets)
    data = saved(first, "TIFF", compression="group4", save_all=True, append_images=others)
    for page, sheet in zip(inspect(data).pages, sheets, strict=True):
        assert (page.height, page.width) == sheet.shape
        assert np.array_equal(decode(data, page.number)[..., 0], sheet * 255)


@pytest.mark.parametrize("subifd", [False, True])
def test_pyramid_levels_are_not_pages(subifd, inspect):
    data = as_vips(noise(301, 523)).tiffsave_buffer(tile=True, pyramid=True, subifd=subifd)
    assert [(page.width, page.height) for page in inspect(data).pages] == [(523, 301)]
    assert decode(data, longest=100).shape == (58, 100, 3)


@pytest.mark.parametrize(("full", "level"), [({}, REDUCED), ({}, {}), ({"subifds": 2}, REDUCED)])
def test_the_smallest_level_that_serves_is_decoded(full, level):
    data = tiff((flat(128, 1), TILED | full), (flat(64, 2), TILED | level), (flat(32, 3), TILED | level))
    assert [decode(data, longest=side)[0, 0, 0] for side in (200, 65, 64, 33, 32, 8)] == [1, 1, 2, 2, 3, 3]


def test_thumbnails_are_neither_pages_nor_levels(inspect):
    data = tiff((flat(16, 9), REDUCED), flat(64, 1), (flat(16, 9), REDUCED), flat(32, 2))
    assert tones_of_pages(data, inspect) == [1, 2]
    assert decode(data, longest=8)[0, 0, 0] == 1


def test_each_page_may_have_a_pyramid(inspect):
    level = (flat(32, 9), TILED | REDUCED)
    assert tones_of_pages(tiff((flat(64, 1), TILED), level, (flat(64, 2), TILED), level), inspect) == [1, 2]


def test_the_label_of_a_slide_is_not_a_page(inspect):
    data = tiff((flat(64, 1), TILED | {"description": "Aperio Image Library v12"}), flat(20, 9))
    assert tones_of_pages(data, inspect) == [1]
    assert inspect(data).embedded == {}


def test_a_tiff_that_has_lost_its_last_pages_is_refused(inspect):
    two_pages = tiff(flat(64, 1), flat(64, 2))
    with pytest.raises(UnreadablePicture, match="cut short"):
        inspect(tiff(flat(64, 1), flat(64, 2), flat(64, 3))[: len(two_pages)])


def test_a_raw_file_is_not_mistaken_for_its_preview(inspect):
    with pytest.raises(UnreadablePicture, match="raw file"):
        inspect(tiff((flat(16, 1), REDUCED | {"subifds": 1}), flat(64, 2)))


@pytest.mark.parametrize(
    "compression", ["packbits", "tiff_lzw", "tiff_adobe_deflate", "jpeg", "lzma", "zstd"]
)
def test_tiff_compressions(compression):
    assert patch_error(decode(saved(chart(), "TIFF", compression=compression))) <= 3


@pytest.mark.parametrize("mode", ["P", "YCbCr"])
def test_tiff_colour_models(mode):
    image = Image.fromarray(chart()).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert patch_error(decode(saved(image, "TIFF", compression="tiff_lzw"))) <= 3


def test_the_images_of_a_heic_are_pages_with_the_primary_first(inspect):
    container, stream = pillow_heif.HeifFile(), BytesIO()
    for tone in (50, 120, 200):
        container.add_from_pillow(Image.new("RGB", (64, 64), (tone,) * 3))
    container.save(stream, primary_index=1)
    assert tones_of_pages(stream.getvalue(), inspect) == pytest.approx([120, 50, 200], abs=2)


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "AVIF"])
def test_an_animation_is_its_first_frame(kind, inspect):
    first, *others = (Image.fromarray(chart([colour])) for colour in PATCHES)
    data = saved(first, kind, save_all=True, append_images=others)
    assert len(inspect(data).pages) == 1
    assert patch_error(decode(data), PATCHES[:1]) <= 6


@pytest.mark.parametrize("kind", ["TIFF", "JPEG"])
def test_a_page_that_is_not_there(kind):
    with pytest.raises(UnreadablePicture, match="no such page"):
        decode(saved(chart(), kind), page=1)
