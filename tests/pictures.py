"""Pictures that the tests make for themselves."""

import io
from pathlib import Path

import numpy as np
import skimage
from PIL import Image

PHOTOS = {
    "cat": "chelsea.png",
    "coffee": "coffee.png",
    "rocket": "rocket.jpg",
    "astronaut": "astronaut.png",
    "motorcycle": "motorcycle_left.png",
    "motorcycle-again": "motorcycle_right.png",
}


def photo(name, longest=320):
    """A real photograph, from those that ship with scikit-image."""
    image = Image.open(Path(skimage.__file__).parent / "data" / PHOTOS[name]).convert("RGB")
    image.thumbnail((longest, longest))
    return image


def blotches(seed, size=(96, 64)):
    """A picture that is quick to make, and different for each seed."""
    cells = np.random.default_rng(seed).integers(0, 256, (4, 6, 3), dtype=np.uint8)
    return Image.fromarray(cells).resize(size, Image.NEAREST)


def encoded(image, kind="JPEG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def flags(scans):
    """Works in flat colours, each with its title in lower case as its id."""
    red, blue, green = "#c02a26", "#3465a8", "#458a3f"
    works = {
        "Red": [red] * 4,
        "Mostly red": [red, red, red, blue],
        "Mostly blue": [red, blue, blue, blue],
        "Blue": [blue] * 4,
        "Green": [green] * 4,
    }
    for title, stripes in works.items():
        image = Image.new("RGB", (160, 120))
        for number, colour in enumerate(stripes):
            image.paste(colour, (40 * number, 0, 40 * number + 40, 120))
        scans.add(f"{title}.png", image=image)
    return scans.describe(*({"file": f"{t}.png", "id": t.lower(), "title": t, "type": "Flag"} for t in works))
