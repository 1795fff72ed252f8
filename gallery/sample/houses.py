"""Draws houses, each different and each with its parts known."""

from dataclasses import dataclass
from random import Random

from PIL import Image, ImageDraw

Point = tuple[float, float]

WALLS = {
    "Red": "#a8402f",
    "Ochre": "#d9a441",
    "White": "#f1ece0",
    "Blue": "#6f93b4",
    "Pink": "#dea5a0",
    "Green": "#8aa57c",
}
ROOFS = ("#4a4441", "#7a3b2a", "#3d4b57", "#5c4630")
DOORS = ("#27443a", "#542a22", "#233753")
# The sky's top and horizon, the sun or moon, the hills, the ground, and the window panes.
LIGHTS = {
    "at noon": ("#6fa8d6", "#dcebf2", "#fff6d5", "#93b18a", "#6c9455", "#a9cfe0"),
    "at sunset": ("#5b5f97", "#f6b27a", "#ffe2a0", "#8a6f7c", "#56623f", "#f3cf9a"),
    "at night": ("#0e1733", "#35476e", "#f0eedc", "#22324b", "#1e3230", "#ffd873"),
    "in the snow": ("#a3b3c4", "#e4e8ec", "#f7f4ec", "#c6d1da", "#f4f6f8", "#86a4ba"),
}
SIZES = ((900, 640), (900, 640), (720, 720), (640, 860))
# Drawn larger and then reduced, which smooths the edges.
OVERSAMPLING = 2


@dataclass(frozen=True)
class House:
    title: str
    image: Image.Image
    parts: list[tuple[str, list[Point]]]
    """Each part's name, and its corners in pixels."""


class Canvas:
    def __init__(self, width: int, height: int, top: str, horizon: str) -> None:
        size = (width * OVERSAMPLING, height * OVERSAMPLING)
        fade = Image.linear_gradient("L").resize(size)
        self.image = Image.composite(Image.new("RGB", size, horizon), Image.new("RGB", size, top), fade)
        self.pen = ImageDraw.Draw(self.image)
        self.parts: list[tuple[str, list[Point]]] = []

    def polygon(self, corners: list[Point], colour: str, part: str = "") -> None:
        self.pen.polygon([(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in corners], colour)
        if part:
            self.parts.append((part, corners))

    def box(self, x: float, y: float, width: float, height: float, colour: str, part: str = "") -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour, part)

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        self.pen.ellipse(
            [edge * OVERSAMPLING for edge in (x - across, y - down, x + across, y + down)], colour
        )


def draw_house(number: int) -> House:
    dice = Random(number)
    colour = list(WALLS)[number % len(WALLS)]
    light = list(LIGHTS)[(number + number // 12) % len(LIGHTS)]
    top, horizon, sun, hills, ground, panes = LIGHTS[light]
    width, height = dice.choice(SIZES)
    canvas, base = Canvas(width, height, top, horizon), height * 0.84

    canvas.oval(dice.uniform(0.1, 0.9) * width, dice.uniform(0.1, 0.25) * height, 34, 34, sun)
    for _ in range(3):
        canvas.oval(dice.random() * width, base, dice.uniform(0.3, 0.5) * width, dice.uniform(70, 190), hills)
    canvas.box(0, base - 14, width, height, ground)
    for _ in range(dice.randint(2, 4)):
        _draw_fir(canvas, dice.random() * width, base, dice.uniform(130, 260))

    bays, floors = dice.randint(2, 4 if width > height else 3), dice.randint(1, 2 if width >= height else 3)
    bay, storey = dice.uniform(115, 140), dice.uniform(140, 160)
    left = dice.uniform(45, width - bays * bay - 45)
    _draw_shell(canvas, dice, (left, base - floors * storey, bays * bay, floors * storey), WALLS[colour])
    door = dice.randrange(bays)
    for floor in range(floors):
        for column in range(bays):
            middle = left + (column + 0.5) * bay
            if (floor, column) == (0, door):
                canvas.box(middle - 31, base - 112, 62, 112, dice.choice(DOORS), "door")
                canvas.oval(middle + 19, base - 54, 4, 4, "#d8b75a")
            else:
                _draw_window(canvas, middle, base - (floor + 0.8) * storey, panes, colour == "White")
    title = f"{colour} {'cottage' if floors == 1 else 'house'} {light}"
    return House(title, canvas.image.reduce(OVERSAMPLING), canvas.parts)


def _draw_fir(canvas: Canvas, x: float, base: float, height: float) -> None:
    canvas.box(x - 6, base - height / 4, 12, height / 4, "#3e2f25")
    for tier in range(3):
        foot, reach = base - height * (0.15 + 0.22 * tier), height * (0.26 - 0.055 * tier)
        canvas.polygon([(x - reach, foot), (x, foot - height * 0.42), (x + reach, foot)], "#2f5140")


def _draw_shell(canvas: Canvas, dice: Random, wall: tuple[float, float, float, float], colour: str) -> None:
    left, eaves, width, _ = wall
    rise, hip = dice.uniform(85, 135), dice.choice((0.12, 0.25, 0.5)) * width
    canvas.box(left + width * 0.62, eaves - rise - 12, 30, rise, "#6b5148")
    canvas.box(*wall, colour, "wall")
    ridge = [(left + hip, eaves - rise), (left + width - hip, eaves - rise)]
    canvas.polygon([(left - 22, eaves), *ridge, (left + width + 22, eaves)], dice.choice(ROOFS), "roof")


def _draw_window(canvas: Canvas, middle: float, top: float, glass: str, on_white: bool) -> None:
    canvas.box(middle - 39, top, 78, 84, "#56636b" if on_white else "#fbf8f0", "window frame")
    for x in (middle - 31, middle + 4):
        canvas.box(x, top + 8, 27, 68, glass, "pane")
