"""Classes that differ in colour alone."""

from PIL import Image

from tests.pictures import blotches

TINTS = {"red": (220, 30, 30), "green": (30, 190, 40), "blue": (30, 40, 220)}


def tinted(tint, seed):
    return Image.blend(Image.new("RGB", (96, 64), TINTS[tint]), blotches(seed), 0.15)


def add_tints(scans, each=4):
    """red/red0.png and so on. The same blotches recur in every class."""
    for tint in TINTS:
        for number in range(each):
            scans.add(f"{tint}/{tint}{number}.png", image=tinted(tint, number))
    return scans
