import struct

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from tests.gallery.imaging.samples import PATCHES, as_vips, chart, decode, patch_error, saved, tiff, with_box

# Adobe RGB (1998): its primaries in XYZ under D50, its gamma, and linear sRGB in its terms.
ADOBE_PRIMARIES = [(0.60974, 0.31111, 0.01947), (0.20528, 0.62567, 0.06087), (0.14919, 0.06322, 0.74457)]
ADOBE_GAMMA = 563 / 256
SRGB_TO_ADOBE = np.array([[0.71516, 0.28484, 0], [0, 1, 0], [0, 0.04117, 0.95883]])


def adobe_profile(gamma=ADOBE_GAMMA):
    def xyz(values):
        return b"XYZ " + struct.pack(">4x3i", *(round(value * 65536) for value in values))

    white = xyz((0.9642, 1, 0.8249))
    tags = {b"wtpt": white}
    for channel, primary in zip((b"r", b"g", b"b"), ADOBE_PRIMARIES, strict=True):
        tags[channel + b"XYZ"] = xyz(primary)
        tags[channel + b"TRC"] = b"curv" + struct.pack(">4xIH6x", 1, round(gamma * 256))
    start = 132 + 12 * len(tags)
    table = b"".join(struct.pack(">4sII", name, start + 20 * index, 20) for index, name in enumerate(tags))
    header = struct.pack(
        ">I4xI12s12x4s28x12s48x", start + 20 * len(tags), 0x02100000, b"mntrRGB XYZ ", b"acsp", white[8:]
    )
    return header + len(tags).to_bytes(4) + table + b"".join(tags.values())


def in_adobe_rgb(pixels, gamma=ADOBE_GAMMA, dtype=np.uint8):
    tones = pixels / 255
    light = np.where(tones <= 0.04045, tones / 12.92, ((tones + 0.055) / 1.055) ** 2.4)
    return ((light @ SRGB_TO_ADOBE.T) ** (1 / gamma) * np.iinfo(dtype).max).round().astype(dtype)


def opencv_jp2(samples):
    return cv2.imencode(".jp2", samples, [cv2.IMWRITE_JPEG2000_COMPRESSION_X1000, 1000])[1].tobytes()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIC"])
def test_adobe_rgb_is_converted_to_srgb(kind):
    stored = in_adobe_rgb(chart())
    assert patch_error(stored) > 20
    quality = {} if kind == "TIFF" else {"quality": 95}
    assert patch_error(decode(saved(stored, kind, icc_profile=adobe_profile(), **quality))) <= 6


def test_the_profile_of_a_jpeg_2000_is_applied():
    plain = saved(in_adobe_rgb(chart()), "JPEG2000")
    assert patch_error(decode(with_box(plain, b"colr", b"\2\0\0" + adobe_profile(), replacing=b"colr"))) <= 2


def test_a_linear_16_bit_scan_keeps_its_shadows():
    shadows = [(tone,) * 3 for tone in (4, 8, 12, 16, 255)]
    stored = in_adobe_rgb(chart(shadows), gamma=1, dtype=np.uint16)
    assert patch_error(decode(tiff((stored, {"iccprofile": adobe_profile(gamma=1)}))), shadows) <= 1


def test_a_broken_or_mismatched_profile_is_ignored():
    assert patch_error(decode(saved(chart(), "JPEG", icc_profile=b"not a profile" * 20, quality=95))) <= 3
    grey = np.full((32, 32), 90, np.uint8)
    assert (decode(saved(grey, "JPEG", icc_profile=adobe_profile())) == 90).all()


@pytest.mark.parametrize("suffix", [".jpg", ".tif"])
@pytest.mark.parametrize("keep", ["icc", "none"])
def test_cmyk_separated_for_a_press_looks_like_its_rgb(suffix, keep):
    separation = as_vips(chart()).icc_transform("cmyk", input_profile="srgb", black_point_compensation=True)
    assert patch_error(decode(separation.write_to_buffer(suffix, keep=keep, Q=95))) <= 16


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_cmyk_made_by_inverting_rgb_looks_like_its_rgb(kind):
    assert patch_error(decode(saved(Image.fromarray(chart()).convert("CMYK"), kind))) <= 3


def test_lab_is_read_under_d50_in_8_and_16_bits():
    to_lab = ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB"), "RGB", "LAB"
    )
    lab = to_lab.apply(Image.fromarray(chart()))
    deep = np.asarray(lab).astype(np.uint16) << 8
    assert patch_error(decode(saved(lab, "TIFF"))) <= 4
    assert patch_error(decode(tiff((deep, {"photometric": "cielab"})))) <= 4


@pytest.mark.parametrize("byteorder", "<>")
@pytest.mark.parametrize("white", [65535, 4095])
def test_16_bit_tones_are_scaled_not_clipped(byteorder, white):
    ramp = np.tile(np.linspace(0, white, 256).round().astype(np.uint16), (8, 1))
    tones = decode(tiff(ramp, byteorder=byteorder))[0, :, 0]
    assert np.abs(tones - np.arange(256)).max() <= 1


def test_a_dark_16_bit_picture_with_one_highlight_stays_dark_at_every_size():
    night = np.full((400, 400), 2570, np.uint16)
    night[-1, -1] = 30000
    assert [decode(tiff(night), longest=longest)[0, 0, 0] for longest in (400, 20)] == [10, 10]


@pytest.mark.parametrize("dtype", [np.float32, np.int16, np.uint32])
def test_measurements_are_stretched_from_black_to_white(dtype):
    ramp = np.tile(np.arange(1000, 1256).astype(dtype), (8, 1))
    assert np.abs(decode(tiff(ramp))[0, :, 0] - np.arange(256)).max() <= 1


def test_grey_jpeg_2000_in_8_and_16_bits():
    greys = [(tone,) * 3 for tone in (0, 60, 200, 255)]
    grey = chart(greys)[..., 0]
    assert patch_error(decode(saved(grey, "JPEG2000")), greys) == 0
    assert patch_error(decode(saved(grey.astype(np.uint16) * 257, "JPEG2000")), greys) == 0


@pytest.mark.parametrize(("colours", "gain"), [(PATCHES, 257), (PATCHES[:4], 257), (PATCHES, 16)])
def test_16_bit_colour_jpeg_2000_keeps_its_whites(colours, gain):
    samples = chart(colours)[..., ::-1].astype(np.uint16) * gain
    assert patch_error(decode(opencv_jp2(samples)), colours) <= 1


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("RGBA", "PNG"),
        ("LA", "PNG"),
        ("P", "PNG"),
        ("RGBA", "GIF"),
        ("RGBA", "TIFF"),
        ("RGBA", "WEBP"),
        ("RGBA", "HEIC"),
        ("RGBA", "JPEG2000"),
    ],
)
def test_line_art_is_put_on_white(mode, kind):
    drawing = Image.new("RGBA", (64, 64))
    drawing.paste((0, 0, 0, 255), (24, 0, 40, 64))
    pixels = decode(saved(drawing.convert(mode), kind), longest=32)
    assert pixels[:, :8].min() >= 250
    assert pixels[:, 15:17].max() <= 8


def test_16_bit_transparency_is_blended():
    veil = np.full((8, 8, 4), (65535, 0, 0, 32768), np.uint16)
    pixels = decode(tiff((veil, {"photometric": "rgb", "extrasamples": ["unassalpha"]})))
    assert np.abs(pixels - np.array([255, 127, 127])).max() <= 1


def test_a_scanners_infrared_channel_is_not_transparency():
    scan = np.pad(chart(), [(0, 0), (0, 0), (0, 1)])
    assert patch_error(decode(tiff((scan, {"photometric": "rgb", "extrasamples": ["unspecified"]})))) == 0
