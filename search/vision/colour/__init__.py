"""Colour: spaces, descriptors, palettes, names, and search by colour."""

from gettext import gettext as _

from search.vision.colour import distribution, dominant, signature, spatial
from search.vision.descriptor import Descriptor

HISTOGRAM = ("chi-squared", "intersection", "city-block", "quadratic", "cosine", "euclidean", "mass")
GENERAL = ("city-block", "euclidean", "cosine", "standardised", "mahalanobis", "mass", "chebyshev")
MIXED_SCALES = ("standardised", "mahalanobis", "mass", "city-block", "euclidean", "chebyshev")

DESCRIPTORS: tuple[Descriptor, ...] = tuple(
    Descriptor(name, title, "colour", compute, measures)
    for name, title, compute, measures in (
        ("colour-signature", _("Colour signature"), signature.signature_vector, GENERAL),
        ("colour-moments", _("Colour moments"), distribution.colour_moments, MIXED_SCALES),
        ("component-histogram", _("Component histogram"), distribution.component_histogram, HISTOGRAM),
        ("indexed-histogram", _("Indexed colour histogram"), distribution.indexed_histogram, HISTOGRAM),
        ("hsv-histogram", _("HSV histogram"), distribution.hsv_histogram, HISTOGRAM),
        ("scalable-colour", _("Scalable colour"), distribution.scalable_colour, GENERAL),
        ("dominant-histogram", _("Dominant colour histogram"), dominant.dominant_histogram, ("palette",)),
        ("dominant-colours", _("Dominant colours"), dominant.dominant_colours, ("palette",)),
        ("colour-structure", _("Colour structure"), spatial.colour_structure, HISTOGRAM),
        ("coherence-vector", _("Colour coherence vector"), spatial.coherence_vector, HISTOGRAM),
        ("correlogram", _("Colour autocorrelogram"), spatial.autocorrelogram, ("chi-squared", *GENERAL)),
        ("colour-layout", _("Colour layout"), spatial.colour_layout, MIXED_SCALES),
    )
)
