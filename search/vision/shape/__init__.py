"""Descriptors of the shape of a picture's main figure."""

from collections.abc import Callable
from functools import partial
from gettext import gettext as _

import numpy as np
from numpy.typing import ArrayLike

from search.vision.arrays import Floats, Mask, Pixels
from search.vision.descriptor import Descriptor
from search.vision.shape import context, decomposition, moments, parts, profiles, scale_space, signatures
from search.vision.shape.curves import Curve, outline
from search.vision.shape.figure import silhouette
from search.vision.shape.perceptual import perceptual_features
from search.vision.shape.spectra import shape_spectra

MIXED_UNITS = ("standardised", "mahalanobis", "city-block", "mass")
MAGNITUDES = ("city-block", "euclidean", "standardised", "cosine", "chebyshev")
SHARES = ("chi-squared", "city-block", "intersection", "cosine")


def _of_region(
    name: str, title: str, describe: Callable[[Mask], ArrayLike], measures: tuple[str, ...]
) -> Descriptor:
    def compute(pixels: Pixels) -> Floats:
        return np.asarray(describe(silhouette(pixels)), np.float32).ravel()

    return Descriptor(name, title, "shape", compute, measures)


def _of_outline(
    name: str, title: str, describe: Callable[[Curve], ArrayLike], measures: tuple[str, ...]
) -> Descriptor:
    return _of_region(name, title, lambda mask: describe(outline(mask)), measures)


_split_polygon = partial(decomposition.polygon_histogram, decomposition.split_polygon)
_merged_polygon = partial(decomposition.polygon_histogram, decomposition.merged_polygon)

DESCRIPTORS: tuple[Descriptor, ...] = (
    _of_region("shape-spectra", _("Outline and region spectra"), shape_spectra, ("cosine", "euclidean")),
    _of_region("perceptual-shape", _("Circularity, solidity and the like"), perceptual_features, MIXED_UNITS),
    _of_outline("shape-signatures", _("Shape signatures"), signatures.signature_histograms, SHARES),
    _of_outline("shape-context", _("Shape context"), context.context_spectrum, MAGNITUDES),
    _of_outline("boundary-moments", _("Boundary moments"), signatures.boundary_moments, MIXED_UNITS),
    _of_outline("autoregressive", _("Autoregressive outline"), signatures.autoregressive_model, MIXED_UNITS),
    _of_outline(
        "curvature-scale-space", _("Curvature scale space"), scale_space.curvature_scale_space, MAGNITUDES
    ),
    _of_outline("fourier-descriptor", _("Fourier descriptor"), signatures.fourier_descriptor, MAGNITUDES),
    _of_region("chain-code", _("Chain code"), decomposition.chain_code_histogram, SHARES),
    _of_outline("split-polygon", _("Polygon by splitting"), _split_polygon, SHARES),
    _of_outline("merged-polygon", _("Polygon by merging"), _merged_polygon, SHARES),
    _of_outline("smooth-curves", _("Smooth curves"), decomposition.smooth_piece_histogram, SHARES),
    _of_outline("syntactic", _("Syntactic analysis"), decomposition.syllable_histogram, SHARES),
    _of_region("geometric-moments", _("Geometric moments"), moments.geometric_moments, MIXED_UNITS),
    _of_region("hu-moments", _("Hu moments"), moments.hu_roots, MIXED_UNITS),
    _of_region("zernike", _("Zernike moments"), moments.zernike_moments, MAGNITUDES),
    _of_region("angular-radial", _("Angular radial transform"), moments.angular_radial_transform, MAGNITUDES),
    _of_region("generic-fourier", _("Generic Fourier descriptor"), moments.generic_fourier, MAGNITUDES),
    _of_region("shape-matrix", _("Shape matrix"), profiles.shape_matrix, MAGNITUDES[:2]),
    _of_region("polar-shape-matrix", _("Polar shape matrix"), profiles.polar_shape_matrix, MAGNITUDES[:2]),
    _of_region("projections", _("Shape projections"), profiles.projections, SHARES),
    _of_region("radon", _("Radon transform"), profiles.radon_spectrum, MAGNITUDES),
    _of_outline("convex-hull", _("Convex hull and concavities"), parts.concavities, MAGNITUDES),
    _of_region("medial-axis", _("Medial axis"), parts.skeleton_features, MAGNITUDES),
)
