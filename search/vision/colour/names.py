"""From colour names to sRGB codes (rrggbb), and back."""

import re
from functools import cache
from gettext import gettext as _

import numpy as np
from PIL import ImageColor
from skimage.color import deltaE_ciede2000

from search.vision.arrays import Floats
from search.vision.colour.spaces import to_lab

# The everyday words stand for what people mean by them: no paint is CSS's blue, and CSS's brown is a red.
# Pigments vary, so theirs are typical values.
NAMES = {
    "black": "000000", "lamp black": "1b1a18", "charcoal": "363636", "dark grey": "555555",
    "grey": "808080", "silver": "c0c0c0", "pale grey": "dcdcdc", "white": "ffffff",
    "warm grey": "9a9284", "taupe": "6f6558", "stone": "bdb5a3", "payne's grey": "536878",
    "blue grey": "8695a3", "slate": "36424c", "grey green": "66705f", "lead white": "f3efe4",
    "cream": "f3e7c4", "parchment": "ddd0b3", "buff": "d2b88a", "fawn": "b0946c",
    "brown": "7b4f2c", "dark brown": "3a2718", "van dyke brown": "4a3a2c", "sepia": "704214",
    "umber": "635147", "raw umber": "826644", "burnt umber": "6e3a24", "bistre": "2c2017",
    "raw sienna": "b5773a", "burnt sienna": "9c4a2a", "terracotta": "c2684a", "red ochre": "913831",
    "ochre": "cc8f33", "yellow ochre": "c9a243", "bronze": "8f7430", "old gold": "d4af37",
    "naples yellow": "f2d77e", "yellow": "f0d030", "lemon yellow": "f6ee55", "cadmium yellow": "fdc010",
    "amber": "eda426", "orange": "e8802a", "peach": "f0bb98", "vermilion": "e34234",
    "red": "c02a26", "carmine": "960018", "madder": "b02a48", "burgundy": "641c28",
    "rose": "d9718a", "pink": "eeb0b8", "dusty pink": "bf9188", "mauve": "a57fa5",
    "lilac": "c8b4dc", "purple": "6c3483", "aubergine": "3f2440", "magenta": "ff00ff",
    "ultramarine": "26349a", "cobalt blue": "0047ab", "prussian blue": "003153", "blue black": "151c2c",
    "blue": "3465a8", "cerulean": "2a7fb0", "sky blue": "87ceeb", "pale blue": "bccfdf",
    "turquoise": "40e0d0", "teal": "008080", "verdigris": "52a08e", "viridian": "2e7860",
    "emerald green": "2fae6a", "green": "458a3f", "sap green": "5f7d2a", "leaf green": "8dbb48",
    "olive green": "5c5a2c", "dark green": "1f3524", "green earth": "6f8a66", "sage": "a0a888",
    "celadon": "b5d2b8", "moss green": "a3a358",
    "olive grey": "88845a",
}  # fmt: skip


def spelling(name: str) -> str:
    """One form for all the ways to type a name."""
    return re.sub(r"[\W_]", "", name.casefold()).replace("gray", "grey").replace("ocher", "ochre")


CODES = {spelling(name): bytes(ImageColor.getrgb(name)).hex() for name in ImageColor.colormap}
CODES |= {spelling(name): code for name, code in NAMES.items()}


def code_of(colour: str) -> str:
    """The rrggbb of a painter's or CSS colour name, or of a code of three or six digits with or without #."""
    if digits := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", colour.strip().lower()):
        return bytes(ImageColor.getrgb(f"#{digits[1]}")).hex()
    if code := CODES.get(spelling(colour)):
        return code
    raise ValueError(
        _("“{colour}” is not a colour. Give a name such as ochre, or a code such as cc8f33.").format(
            colour=colour
        )
    )


def lab_of(*codes: str) -> Floats:
    """CIELAB rows (n, 3) for rrggbb codes."""
    return to_lab(np.frombuffer(bytes.fromhex("".join(codes)), np.uint8).reshape(-1, 3))


@cache
def named_colours() -> Floats:
    return lab_of(*NAMES.values())


def name_of(code: str) -> str:
    """The nearest of `NAMES` to the eye."""
    return list(NAMES)[int(np.argmin(deltaE_ciede2000(lab_of(code), named_colours())))]
