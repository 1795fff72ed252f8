"""A small collection in three families of colour, and the map as a visitor's browser fetches it."""

import json
import re

import numpy as np
from django.test import Client
from PIL import Image

from search.describing.describer import describe_pending
from search.describing.methods import COLOURS, TEXTURE, Stage
from search.explore.keeping import chart_some

FAMILIES = {"red": (190, 40, 40), "green": (60, 140, 60), "blue": (50, 100, 170)}


def add_works(scans, numbers):
    """Work n is red, green or blue in turn, with that as its subject, and dates from 1800 + 10 n."""
    records = []
    for number in numbers:
        family = list(FAMILIES)[number % 3]
        pixels = np.random.default_rng(number).normal(FAMILIES[family], 4 + number, (24, 32, 3))
        name = f"{family}-{number}"
        scans.add(f"{name}.png", image=Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))
        records.append(
            {"file": f"{name}.png", "id": name, "title": name, "subjects": family, "date": 1800 + 10 * number}
        )
    scans.describe(*records).store()


def examine():
    describe_pending(Stage.FULL, [COLOURS, TEXTURE], lambda *progress: None)


def chart():
    examine()
    while chart_some():
        pass


def scene(client=None, **parameters):
    response = (client or Client()).get("/explore", parameters)
    assert response.status_code == 200
    return json.loads(re.search(r'id="scene"[^>]*>(.*?)</script>', response.text)[1])


def on_map(client=None, level=0, **parameters):
    """By name, each work that the map shows at a level."""
    left, top, right, bottom = (edge >> (level + 3) for edge in scene(client, **parameters)["bounds"])
    tiles = ",".join(f"{level}_{x}_{y}" for x in range(left, right + 1) for y in range(top, bottom + 1))
    answer = (client or Client()).get("/explore/tiles", parameters | {"tiles": tiles}).json()
    return {work["name"]: work for tile in answer["tiles"] for work in tile}


def cells(client=None, **parameters):
    return {name: (work["x"], work["y"]) for name, work in on_map(client, **parameters).items()}
