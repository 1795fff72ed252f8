"""Two streets that hold the same things on opposite sides."""

import json
from urllib.parse import parse_qs, urlsplit

from gallery.models import Item
from search.patterns.models import Pattern, Region
from search.vision.objects.shapes import Shape

LEFT, RIGHT = (0.1, 0.2, 0.2, 0.6), (0.7, 0.2, 0.2, 0.6)


def label(slug, name, box, **fields):
    picture = Item.objects.get(slug=slug).first_picture
    region = Region.at(Shape.of_box(*box), picture=picture, pattern=Pattern.named(name), **fields)
    region.save()
    return region


def streets(scans):
    records = [{"id": side, "title": f"Tower {side}", "file": f"{side}.png"} for side in ("west", "east")]
    scans.describe(*(record | {"subjects": "Buildings > Tower"} for record in records)).store()
    for slug, tower, tree in (("west", LEFT, RIGHT), ("east", RIGHT, LEFT)):
        label(slug, "tower", tower)
        label(slug, "tree", tree)


def layout_in(url):
    return json.loads(parse_qs(urlsplit(url).query).get("layout", ["[]"])[0])
