"""Logistic regression for several patterns at once, where most rows say nothing about most patterns."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from search.vision.arrays import Floats

ITERATIONS = 40


def fit(vectors: Floats, yes: Floats, no: Floats, ordinary: Floats, prior: float, penalty: float) -> Floats:
    """Weights (d + 1, patterns), the last row being the bias. `yes` and `no` (n, patterns) weigh the rows.

    The mean of the `ordinary` vectors is pinned to the logit `prior`. So a pattern needs no negatives, which
    scikit-learn's would: its examples alone then say how it differs from the ordinary.
    """
    origin = ordinary.mean(axis=0)
    centred = vectors - origin
    centred /= (scale := np.sqrt(((ordinary - origin) ** 2).sum(axis=1).mean()) + 0.05)
    says = yes + no

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = flat.reshape(-1, yes.shape[1]).astype(np.float32)
        logits = centred @ weights + prior
        chances = expit(logits)
        misfit = says * (np.maximum(logits, 0) - np.log(np.maximum(chances, 1 - chances))) - yes * logits
        slope = centred.T @ (says * chances - yes) + penalty * weights
        return misfit.sum(dtype=np.float64) + penalty / 2 * flat @ flat, slope.ravel().astype(np.float64)

    start = np.zeros(vectors.shape[1] * yes.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}).x
    weights = best.reshape(-1, yes.shape[1]) / scale
    return np.vstack([weights, prior - origin @ weights]).astype(np.float32)
