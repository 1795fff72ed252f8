"""Example search by the methods that need no network."""

import io
import os
import time

import numpy as np
import pytest
from PIL import Image, ImageDraw

from search import examples
from search.errors import UnknownExample
from tests.pictures import encoded
from tests.search.asking import ask, describe, found, refusal


def figure(shape, colour, turn=0):
    image = Image.new("RGB", (160, 160), "white")
    pen = ImageDraw.Draw(image)
    if shape == "cross":
        pen.rectangle((20, 65, 140, 95), colour)
        pen.rectangle((65, 20, 95, 140), colour)
    else:
        pen.regular_polygon((80, 80, 62), 3, fill=colour)
    return image.rotate(turn, Image.BICUBIC, fillcolor="white")


def cloth(weave, colour, seed):
    dice = np.random.default_rng(seed)
    threads = np.sin(np.arange(160) / 1.5 + seed) + np.zeros((160, 1))
    shade = 0.6 + 0.3 * (threads if weave == "striped" else dice.uniform(-1, 1, (160, 160)))
    return Image.fromarray((shade[..., None] * colour).astype(np.uint8))


@pytest.fixture
def portal(scans, no_models):
    for turn, colour in enumerate(("red", "blue")):
        for shape in ("cross", "triangle"):
            scans.add(f"{colour}-{shape}.png", image=figure(shape, colour, 25 * turn))
    for seed, (name, colour) in enumerate({"green": (60, 220, 60), "gold": (250, 190, 40)}.items()):
        for weave in ("striped", "speckled"):
            scans.add(f"{name}-{weave}.png", image=cloth(weave, colour, seed))
    scans.store()
    describe()


@pytest.mark.usefixtures("portal")
def test_each_lens_finds_its_own_kind_of_likeness():
    assert found(like="red-cross", by="colour")[0] == "red-triangle"
    assert found(like="red-cross", by="shape")[0] == "blue-cross"
    assert found(like="green-striped", by="colour")[0] == "green-speckled"
    assert found(like="green-striped", by="texture")[0] == "gold-striped"
    assert ask(like="red-cross", by="shape")["results"][0]["why"] == ["Similar shape"]

    pair = Image.new("RGB", (320, 160))
    pair.paste(cloth("striped", (60, 220, 60), 5))
    pair.paste(cloth("striped", (250, 190, 40), 5), (160, 0))
    for box, colour in {"0,0,0.5,1": "green", "0.5,0,0.5,1": "gold"}.items():
        assert found(image=io.BytesIO(encoded(pair)), box=box, by="colour")[0].startswith(colour)

    marked = found(like=["red-cross", "blue-cross"], unlike="red-triangle", by="colour")
    assert marked[0] == "blue-triangle"
    assert not {"red-cross", "blue-cross", "red-triangle"} & set(marked)


def test_an_unknown_way_of_comparing_or_an_example_without_a_picture_is_refused(scans, no_models):
    scans.describe({"id": "lost", "title": "Lost"}).store()
    assert refusal(like="lost") == (400, "“lost” has no such picture, so it cannot serve as an example.")
    assert "subject, colour, texture, shape" in refusal(like="lost", by="smell")[1]
    assert refusal(like="nothing")[0] == 404


def test_a_kept_upload_expires(home, settings):
    token = examples.keep_upload(np.zeros((8, 8, 3), np.uint8))
    path = examples.kept_upload(token)
    os.utime(path, (0, time.time() - settings.EXAMPLE_LIFETIME_HOURS * 3600 - 1))
    with pytest.raises(UnknownExample, match="expired"):
        examples.kept_upload(token)
    examples.expire_uploads()
    assert not path.exists()
