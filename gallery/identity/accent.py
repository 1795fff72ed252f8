"""From any colour to two shades of it that can be read: one for the light theme and one for the dark."""

import colorsys

LEAST_CONTRAST = 4.5
# Of all the backgrounds in the stylesheets, those on which the accent is hardest to read.
LIGHT_GROUND, DARK_GROUND = "#dfdbd3", "#3a3430"
STEPS = 100


def shades_of(colour: str) -> tuple[str, str]:
    return _readable(colour, LIGHT_GROUND, towards=0), _readable(colour, DARK_GROUND, towards=1)


def stylesheet_for(colour: str) -> str:
    light, dark = shades_of(colour)
    # As specific as the admin's own rule, which it follows.
    return f"html:root, html:root[data-theme] {{ --accent: light-dark({light}, {dark}); }}\n"


def contrast(one: str, other: str) -> float:
    """As WCAG 2 defines it, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: str, ground: str, towards: int) -> str:
    """Keeps hue and saturation, and changes the lightness no more than it must."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    shades = (
        _code(colorsys.hls_to_rgb(hue, lightness + (towards - lightness) * step / STEPS, saturation))
        for step in range(STEPS + 1)
    )
    return next(shade for shade in shades if contrast(shade, ground) >= LEAST_CONTRAST)


def _luminance(colour: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)
        for value in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _code(channels: tuple[float, float, float]) -> str:
    return "#" + bytes(round(255 * value) for value in channels).hex()
