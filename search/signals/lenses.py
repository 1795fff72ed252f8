"""The ways in which two pictures can be alike. Each joins some stored methods, with weights."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from search.describing.methods import COLOURS, LOOK, MEANING, SHAPE, TEXTURE, Method


@dataclass(frozen=True)
class Lens:
    reason: str | Promise
    weights: dict[Method, float]
    reach: float
    """How far the like of an example's like counts as like it. Of colours, that is not so at all."""


LENSES = {
    "subject": Lens(_("Similar subject"), {MEANING: 1, LOOK: 0.6, COLOURS: 0.25, TEXTURE: 0.1}, reach=0.9),
    "colour": Lens(_("Similar colours"), {COLOURS: 1}, reach=0),
    "texture": Lens(_("Similar texture"), {MEANING: 0.5, LOOK: 1, TEXTURE: 0.3}, reach=0.96),
    "shape": Lens(_("Similar shape"), {LOOK: 1, SHAPE: 1}, reach=0.9),
}
DEFAULT_LENS = "subject"
