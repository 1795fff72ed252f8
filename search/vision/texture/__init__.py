"""Descriptors of a picture's texture."""

from collections.abc import Callable
from gettext import gettext as _

from search.vision.arrays import Floats, Pixels
from search.vision.descriptor import Descriptor
from search.vision.texture import dct, gabor, multiresolution, relief, spatial, tamura
from search.vision.texture.sampling import surface

MIXED_UNITS = ("standardised", "mahalanobis", "city-block", "mass")
ENERGIES = ("chi-squared", "city-block", "standardised", "euclidean", "cosine", "mass")


def _of_surface(
    name: str, title: str, describe: Callable[[Floats], Floats], measures: tuple[str, ...]
) -> Descriptor:
    def compute(pixels: Pixels) -> Floats:
        return describe(surface(pixels)).ravel()

    return Descriptor(name, title, "texture", compute, measures)


DESCRIPTORS: tuple[Descriptor, ...] = (
    _of_surface("relief", _("Relief at many scales"), relief.relief, ("cosine", "euclidean", "city-block")),
    _of_surface("tamura", _("Tamura features"), tamura.tamura, MIXED_UNITS),
    _of_surface("co-occurrence", _("Grey-level co-occurrence"), spatial.co_occurrence, MIXED_UNITS),
    _of_surface("markov-field", _("Markov random field"), spatial.markov_field, MIXED_UNITS),
    _of_surface("fractal", _("Fractal dimensions"), spatial.fractal_dimensions, MIXED_UNITS),
    Descriptor(
        "dct", _("Mixture of block spectra"), "texture", dct.dct_mixture, ("city-block", "standardised")
    ),
    _of_surface("gabor", _("Gabor filters"), gabor.gabor, ENERGIES),
    _of_surface("turned-gabor", _("Gabor filters, at any rotation"), gabor.turned_gabor, ENERGIES),
    _of_surface("wavelet", _("Wavelet subbands"), multiresolution.wavelet, ENERGIES),
    _of_surface("curvelet", _("Curvelet subbands"), multiresolution.curvelet, ENERGIES),
)
