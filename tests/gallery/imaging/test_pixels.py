from io import BytesIO

import numpy as np
from PIL import Image

from gallery.imaging import encode_jpeg, shrink
from tests.gallery.imaging.samples import chart, decode, noise, patch_error


def test_shrink_keeps_the_shape_and_never_enlarges():
    assert shrink(noise(200, 300), 150).shape == (100, 150, 3)
    assert shrink(noise(300, 1), 30).shape == (30, 1, 3)
    assert np.array_equal(shrink(noise(), 1000), noise())


def test_shrink_averages_fine_detail():
    stripes = np.zeros((90, 90, 3), np.uint8)
    stripes[:, ::2] = 255
    assert np.abs(shrink(stripes, 30)[:, 3:-3] - 127.5).max() < 4


def test_a_read_only_crop_is_accepted():
    crop = chart()[:, 32:64]
    crop.setflags(write=False)
    assert tuple(shrink(crop, 8)[4, 4]) == tuple(crop[0, 0])
    assert decode(encode_jpeg(crop)).shape == crop.shape


def test_a_jpeg_keeps_the_colours_and_carries_no_metadata():
    data = encode_jpeg(chart())
    assert patch_error(decode(data)) <= 3
    assert {name for name, _ in Image.open(BytesIO(data)).applist} <= {"APP0"}


def test_quality_sets_the_size():
    assert len(encode_jpeg(noise(), quality=40)) < len(encode_jpeg(noise()))
