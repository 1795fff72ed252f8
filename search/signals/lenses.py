"""The ways in which two pictures can be alike. Each joins some stored methods, with weights."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from search.describing.methods import COLOURS, LOOK, MEANING, SHAPE, TEXTURE, Method


@dataclass(frozen=True)
class Lens:
    reason: str | Promise
    weights: dict[Method, float]
    follows_links: bool = True
    """Whether a picture that is like the like of an example counts as like it. Of colours, that is not so."""


LENSES = {
    "subject": Lens(_("Similar subject"), {MEANING: 1, LOOK: 1}),
    "colour": Lens(_("Similar colours"), {COLOURS: 1}, follows_links=False),
    "texture": Lens(_("Similar texture"), {MEANING: 1, LOOK: 1, TEXTURE: 1}),
    "shape": Lens(_("Similar shape"), {MEANING: 1, LOOK: 1, SHAPE: 2}),
}
DEFAULT_LENS = "subject"
