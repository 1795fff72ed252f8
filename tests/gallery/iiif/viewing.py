"""What a IIIF viewer does, by way of the test client."""

import io
import math
from urllib.parse import urlsplit

import numpy as np
from PIL import Image


def service_of(client, slug, number=0):
    """The path of a picture's image service, as its manifest gives it."""
    canvas = client.get(f"/iiif/items/{slug}/manifest").json()["items"][number]
    return urlsplit(canvas["items"][0]["items"][0]["body"]["service"][0]["id"]).path


def pixels_in(response):
    assert response.status_code == 200
    return np.asarray(Image.open(io.BytesIO(response.getvalue())).convert("RGB"))


def tiles(info, factor):
    """Each tile's request and place, as the Image API's implementation notes work them out."""
    side = info["tiles"][0]["width"]
    for y in range(0, info["height"], side * factor):
        for x in range(0, info["width"], side * factor):
            width, height = min(side * factor, info["width"] - x), min(side * factor, info["height"] - y)
            size = f"{math.ceil(width / factor)},{math.ceil(height / factor)}"
            yield f"{info['id']}/{x},{y},{width},{height}/{size}/0/default.jpg", (x // factor, y // factor)


def stitched(client, info, factor):
    whole = Image.new("RGB", (math.ceil(info["width"] / factor), math.ceil(info["height"] / factor)))
    for url, place in tiles(info, factor):
        whole.paste(Image.fromarray(pixels_in(client.get(url))), place)
    return np.asarray(whole)


def difference(pixels, image):
    """The mean difference from the image, once that has the same size."""
    expected = image.convert("RGB").resize(pixels.shape[1::-1], Image.BOX)
    return np.abs(pixels.astype(int) - np.asarray(expected)).mean()
