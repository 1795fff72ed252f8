"""The panels of the analysis page, and what a visitor is told about each."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from search.networks.checkpoints import RESNET, Checkpoint
from search.vision.arrays import Pixels

SIZE = (720, 540)
VERSION = 1
"""Raise it when a drawing changes, so that browsers fetch it again."""


@dataclass(frozen=True)
class Panel:
    name: str
    title: StrOrPromise
    explanation: StrOrPromise
    checkpoint: Checkpoint | None = None

    def image(self, pixels: Pixels, size: tuple[int, int]) -> bytes:
        from search.analysis.drawing import DRAWINGS, framed

        return framed(DRAWINGS[self.name](pixels), size)


SECTIONS = {
    "colour": [
        Panel(
            "channels",
            _("Red, green and blue"),
            _(
                "A screen mixes every colour from three lights. These histograms count the points at which "
                "each light is dim, on the left, or bright, on the right."
            ),
        ),
        Panel(
            "hues",
            _("Hues"),
            _("A histogram bent round the colour wheel. The longer a petal, the more there is of its hue."),
        ),
    ],
    "waves": [
        Panel(
            "fourier",
            _("Fourier spectrum"),
            _(
                "Any picture is a sum of waves. Broad ones show in the middle and fine ones further out, and "
                "a bright ray means many edges at right angles to it."
            ),
        ),
        Panel(
            "windowed-fourier",
            _("Windowed Fourier"),
            _("The same for each small square. Smooth passages stay dark, and busy ones light up."),
        ),
        Panel(
            "wavelets",
            _("Wavelets"),
            _(
                "The picture is halved three times. Around the small copy lies the detail that each halving "
                "took away: upright, level and slanting edges."
            ),
        ),
    ],
    "stripes": [
        Panel(
            "gabor-filters",
            _("Gabor filters"),
            _(
                "Thirty small ripples, in six directions and from coarse to fine, are slid across the "
                "picture. Cells in our own sight respond to much the same patterns."
            ),
        ),
        Panel(
            "gabor-responses",
            _("Gabor responses"),
            _("Each copy glows where the picture has strokes like the filter in the same position."),
        ),
    ],
    "shape": [
        Panel(
            "k-means",
            _("Segments by k-means"),
            _("The picture repainted in ten colours at most. Each point joins the colour that is nearest."),
        ),
        Panel(
            "jseg",
            _("Segments by JSEG"),
            _("Borders are drawn where the mixture of colours changes, so a mottled area stays whole."),
        ),
        Panel(
            "outline",
            _("Outline"),
            _(
                "The machine's guess at the main figure. It is good for an object on a plain ground, and "
                "rough for a crowded scene."
            ),
        ),
    ],
    "network": [
        Panel("stage-1", _("First stage"), _("Edges, and patches of light or colour."), RESNET),
        Panel("stage-2", _("Second stage"), _("Edges combine into corners, curves and textures."), RESNET),
        Panel(
            "stage-3", _("Third stage"), _("Textures combine into parts, such as an eye or a wheel."), RESNET
        ),
        Panel(
            "stage-4", _("Last stage"), _("Whole things, with only a rough idea of where they are."), RESNET
        ),
    ],
}
PANELS = {panel.name: panel for panels in SECTIONS.values() for panel in panels}
