"""Texture as a mixture of block cosine spectra. Zhang, Fundamentals of Image Data Mining (2019), 5.3.1."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import dctn
from sklearn.mixture import GaussianMixture

from search.vision.arrays import Floats, Pixels
from search.vision.texture.sampling import patch

COMPONENTS = 8
BLOCKS = 800
ZIGZAG = ((0, 0), (0, 1), (1, 0), (2, 0), (1, 1), (0, 2), (0, 3), (1, 2), (2, 1), (3, 0))
CHROMA_COEFFICIENTS = 3
VARIANCE_FLOOR = 1e-4


def block_spectra(colours: Floats) -> Floats:
    """The first 10 luma and 3 + 3 chroma DCT coefficients of 8 x 8 blocks, as (800, 16).

    The blocks are an even sample of those that start at every second pixel.
    """
    blocks = sliding_window_view(cv2.cvtColor(colours, cv2.COLOR_RGB2YCrCb), (8, 8), axis=(0, 1))[::2, ::2]
    chosen = np.linspace(0, blocks.shape[0] * blocks.shape[1] - 1, BLOCKS).astype(np.int64)
    spectra = dctn(blocks[np.unravel_index(chosen, blocks.shape[:2])], axes=(-2, -1), norm="ortho")
    rows, columns = np.transpose(ZIGZAG)
    luma, red, blue = np.moveaxis(spectra[..., rows, columns], 1, 0)
    return np.hstack([luma, blue[:, :CHROMA_COEFFICIENTS], red[:, :CHROMA_COEFFICIENTS]])


def dct_mixture(pixels: Pixels) -> Floats:
    """The means and deviations of eight Gaussians fitted to `block_spectra`, as 8 x 2 x 16 values.

    A mixture's components have no order of their own. Starting them from the blocks ranked by busyness
    makes the same component stand for like blocks in every picture.
    """
    spectra = block_spectra(patch(pixels)).astype(np.float64)
    busyness = np.square(spectra[:, 1 : len(ZIGZAG)]).sum(axis=1)
    groups = spectra[np.argsort(busyness, kind="stable")].reshape(COMPONENTS, -1, spectra.shape[1])
    mixture = GaussianMixture(
        COMPONENTS,
        covariance_type="diag",
        tol=0.1,
        reg_covar=VARIANCE_FLOOR,
        weights_init=np.full(COMPONENTS, 1 / COMPONENTS),
        means_init=groups.mean(axis=1),
        precisions_init=1 / (groups.var(axis=1) + VARIANCE_FLOOR),
    ).fit(spectra)
    return np.hstack([mixture.means_, np.sqrt(mixture.covariances_)]).astype(np.float32).ravel()
