"""A region projected on to families of functions. Zhang, Fundamentals of Image Data Mining (2019), 6.4.1-3.

All ignore place and size. All but `geometric_moments` ignore rotation and mirroring too, except that
mirroring flips the sign of Hu's last invariant.
"""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import eval_jacobi
from skimage import measure

from search.vision.arrays import Mask
from search.vision.shape.curves import Reals
from search.vision.shape.region import cropped, moments, on_disc, polar

HU_DEGREES = np.array([1, 2, 2, 2, 4, 3, 4])
ZERNIKE_ORDERS = [(order, repeats) for order in range(11) for repeats in range(order % 2, order + 1, 2)]
RADIAL_FREQUENCIES = 3
ANGULAR_FREQUENCIES = 12


def geometric_moments(mask: Mask) -> Reals:
    """The normalised central moments of orders 2 to 4, as (12,), by rising power of y and then of x."""
    central = measure.moments_central(cropped(mask).astype(np.float64), order=4)
    orders = np.add.outer(np.arange(5), np.arange(5))
    return np.asarray(measure.moments_normalized(central, order=4)[(orders >= 2) & (orders <= 4)])


def hu_moments(mask: Mask) -> Reals:
    """Hu's seven invariants, as (7,)."""
    return np.asarray(cv2.HuMoments(moments(mask)), np.float64).ravel()


def hu_roots(mask: Mask) -> Reals:
    """Each invariant's magnitude under the root of its degree, which brings all seven to one scale."""
    return np.asarray(np.abs(hu_moments(mask)) ** (1 / HU_DEGREES))


def zernike_moments(mask: Mask) -> Reals:
    """The magnitudes of the 36 Zernike moments up to order 10, in the order of `ZERNIKE_ORDERS`.

    The first is the share of the unit disc that the region covers.
    """
    radii, harmonics = _ring_harmonics(mask)
    orders, repeats = np.transpose(ZERNIKE_ORDERS)[..., None]
    # Zernike's radial polynomials are Jacobi's in 2r² - 1.
    radial = radii**repeats * eval_jacobi((orders - repeats) // 2, 0, repeats, 2 * radii**2 - 1)
    return np.asarray(np.abs(((orders + 1) * radial * harmonics.T[repeats[:, 0]]).sum(axis=1)))


def angular_radial_transform(mask: Mask) -> Reals:
    """MPEG-7's region descriptor: 3 radial by 12 angular magnitudes over the first, which is dropped."""
    radii, harmonics = _ring_harmonics(mask)
    radial = 2 * np.cos(np.pi * np.outer(np.arange(RADIAL_FREQUENCIES), radii))
    radial[0] = 1
    magnitudes = np.abs(radial @ harmonics[:, :ANGULAR_FREQUENCIES]).ravel()
    return np.asarray(magnitudes[1:] / magnitudes[0])


def generic_fourier(mask: Mask) -> Reals:
    """The polar raster's spectrum at 5 radial by 12 angular frequencies, over the first, as (5, 12).

    The first itself is the share of the raster that is covered. Mirroring swaps each angular frequency with
    its negative, so the two are averaged.
    """
    spectrum = np.abs(np.fft.fft2(polar(on_disc(mask)), norm="forward"))[:5]
    angular = np.arange(ANGULAR_FREQUENCIES)
    features = (spectrum[:, angular] + spectrum[:, -angular]) / (2 * spectrum[0, 0])
    features[0, 0] = spectrum[0, 0]
    return np.asarray(features, np.float64)


def _ring_harmonics(mask: Mask) -> tuple[Reals, NDArray[np.complex128]]:
    """Each ring's radius, and its Fourier series weighted by the ring's share of the disc."""
    raster = polar(on_disc(mask))
    radii = (np.arange(len(raster)) + 0.5) / len(raster)
    return radii, np.fft.rfft(raster, norm="forward") * (radii / radii.sum())[:, None]
