"""Fourier, windowed Fourier and wavelet transforms, and their spectra as pictures (Zhang 2019, ch. 1-3)."""

import numpy as np
import pywt
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import fft

from search.vision.arrays import Floats, Grey

Spectrum = NDArray[np.complex64]

WINDOW = 32


def fourier(signal: Grey | Floats) -> Spectrum:
    """The transform over the last two axes, with frequency zero in the middle.

    It keeps the signal's energy. Its magnitude ignores a cyclic shift, and turns as the picture does.
    """
    spectrum = fft.fft2(signal.astype(np.float32), norm="ortho")
    return np.asarray(fft.fftshift(spectrum, axes=(-2, -1)))


def windowed_fourier(grey: Grey) -> Spectrum:
    """The spectrum around each square of `WINDOW` pixels, as (rows, columns, 2 * WINDOW, 2 * WINDOW).

    Hann windows of twice the square's side overlap by half, which keeps their edges out of the spectra.
    """
    margin, side = WINDOW // 2, 2 * WINDOW
    padded = np.pad(grey, [(margin, margin + -length % WINDOW) for length in grey.shape], mode="symmetric")
    taper = np.hanning(side + 1)[:-1].astype(np.float32)
    return fourier(sliding_window_view(padded, (side, side))[::WINDOW, ::WINDOW] * np.outer(taper, taper))


def wavelet_transform(grey: Grey, levels: int = 3) -> Floats:
    """Haar averages and half-differences, each level's four bands in the top left quarter of the last.

    The picture is first extended to a multiple of 2 ** levels, which is also the shape of the result.
    """
    padded = np.pad(grey, [(0, -length % 2**levels) for length in grey.shape], mode="edge")
    averaging_haar = pywt.Wavelet(filter_bank=np.divide(pywt.Wavelet("haar").filter_bank, np.sqrt(2)))
    bands = pywt.wavedec2(padded.astype(np.float32), averaging_haar, level=levels)
    return np.asarray(pywt.coeffs_to_array(bands)[0], np.float32)


def log_picture(values: Spectrum | Floats) -> Grey:
    """Magnitudes on a logarithmic scale on which the greatest is white."""
    logs = np.log1p(np.abs(values))
    return np.asarray(np.rint(255 * logs / max(logs.max(), 1e-3)), np.uint8)


def fourier_picture(grey: Grey) -> Grey:
    """The spectrum, of the picture's size. The mean is left out, since it would outshine the rest."""
    return log_picture(fourier((grey - grey.mean()).astype(np.float32)))


def windowed_fourier_picture(grey: Grey) -> Grey:
    """A mosaic in which each square shows its own spectrum. It covers the picture in whole squares."""
    spectra = np.abs(windowed_fourier(grey))
    rows, columns = spectra.shape[:2]
    halved = spectra.reshape(rows, columns, WINDOW, 2, WINDOW, 2).mean(axis=(3, 5))
    return log_picture(halved.swapaxes(1, 2).reshape(rows * WINDOW, columns * WINDOW))


def wavelet_picture(grey: Grey, levels: int = 3) -> Grey:
    """A small copy of the picture at the top left, and around it the strength of each band's detail."""
    details = wavelet_transform(grey, levels)
    corner = np.s_[: details.shape[0] >> levels, : details.shape[1] >> levels]
    summary = np.rint(details[corner])
    details[corner] = 0
    picture = log_picture(details)
    picture[corner] = summary
    return picture
