"""A region's measurements, in a curator's words."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from search.vision.objects.feature_names import FEATURES

EXPLAINED: dict[StrOrPromise, dict[str, StrOrPromise]] = {
    _("Colour"): {
        "lightness": _("0 is black, 100 is white"),
        "redness": _("Below 0 is green, above is red"),
        "yellowness": _("Below 0 is blue, above is yellow"),
    },
    _("Texture"): {
        "contrast": _("How much light and dark vary"),
        "upright edges": _("Strength of vertical lines"),
        "level edges": _("Strength of horizontal lines"),
    },
    _("Size and place"): {
        "area": _("Share of the picture, 0 to 1"),
        "x": _("The centre: 0 is left, 1 is right"),
        "y": _("The centre: 0 is top, 1 is bottom"),
        "width": _("Share of the picture's width"),
        "height": _("Share of the picture's height"),
    },
    _("Shape"): {
        "eccentricity": _("0 is round, 1 is a line"),
        "orientation": _("0 is level, 90 is upright"),
        "Euler number": _("Pieces less holes"),
    },
}
MOMENTS = [name for name in FEATURES if not any(name in group for group in EXPLAINED.values())]
"""These tell outlines apart, but no one of them has a plain meaning."""
