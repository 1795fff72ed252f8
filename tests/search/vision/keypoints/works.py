"""Works of art, and photos of them."""

import io
import random

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

from tests.pictures import encoded


def drawing(seed, size=(260, 200)):
    """Pen strokes on paper, different for each seed."""
    dice, sheet = random.Random(seed), Image.new("RGB", (2 * size[0], 2 * size[1]), (235, 228, 210))
    for _ in range(sheet.width * sheet.height // 1500):
        x, y = dice.randrange(sheet.width), dice.randrange(sheet.height)
        stroke = [(x + dice.randint(-25, 25), y + dice.randint(-25, 25)) for _ in range(3)]
        ImageDraw.Draw(sheet).line(stroke, (50, 40, 30), dice.randint(2, 4))
    return sheet.reduce(2)


def second_state(print_):
    """The plate reworked in one corner."""
    reworked = print_.copy()
    reworked.paste(drawing("reworked", (70, 60)), (15, 15))
    return reworked


def framed(work):
    """Every work gets the same ornate frame."""
    frame = drawing("frame", (work.width + 100, work.height + 100))
    frame.paste(work, (50, 50))
    return frame


def ledger_page(seed):
    """The same printed form, filled in differently."""
    dice, page = random.Random(seed), Image.new("RGB", (520, 680), (230, 220, 195))
    pen = ImageDraw.Draw(page)
    pen.text((30, 20), "REGISTER OF GIFTS", "black", ImageFont.load_default(48))
    for x in (20, 190, 360):
        pen.line((x, 100, x, 660), "brown", 3)
        for y in range(100, 660, 40):
            pen.line((x, y, x + 170, y), "navy", 2)
            entry = "".join(dice.choices("aeionrstlmdkg ", k=dice.randint(5, 10)))
            pen.text((x + 8, y + 6), entry, "black", ImageFont.load_default(26))
    return page.reduce(2)


def on_a_wall(work):
    return ImageOps.expand(ImageOps.expand(work, 20, (150, 115, 50)), (90, 40, 50, 70), (205, 200, 190))


def detail(work, box):
    x, y, width, height = np.multiply(box, work.size * 2)
    return ImageOps.contain(work.crop((x, y, x + width, y + height)), (300, 300))


def snapshot(scene):
    """Askew, dull and compressed."""
    width, height = scene.size
    corners = (4, 8, 0, height, width - 8, height - 10, width, 0)
    scene = scene.transform(scene.size, Image.QUAD, corners, Image.BICUBIC)
    return Image.open(io.BytesIO(encoded(ImageEnhance.Contrast(scene).enhance(0.7), quality=60)))
