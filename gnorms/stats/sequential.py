"""Looking at a series every week, with a 5% chance of any false alarm over all the looks."""

from functools import cache

import numpy as np
from scipy import signal

from gnorms.results import SIGNIFICANCE

BASELINE_WEEKS = 26
_AUTOCORRELATION = 0.8  # from week to week: the most that the boundary allows for
_NOISE_SIZES = (0, 0.25, 0.5, 0.75, 1, 1.5)
_SIMULATED_PATHS = 20_000


def standardised_path(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """At each look, the mean of the weeks so far less the baseline's, over its error.

    The last axis is weeks, the baseline's first. A week that is missing has weight zero.
    """
    seen = weights > 0
    values, before, after = np.where(seen, values, 0), seen[:BASELINE_WEEKS], seen[BASELINE_WEEKS:]
    baseline, new = values[..., :BASELINE_WEEKS][..., before], values[..., BASELINE_WEEKS:]
    level, count = baseline.mean(-1, keepdims=True), int(before.sum())
    long_run = _long_run_variance(baseline - level)
    # A thin week is noisier than the baseline's. A fuller one may wander just as much.
    usual = 1 / np.mean(1 / weights[:BASELINE_WEEKS][before])
    noise = np.where(after, np.maximum(usual / np.where(after, weights[BASELINE_WEEKS:], 1), 1), 0)
    looks = np.where(after, after.cumsum(), np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        return (new.cumsum(-1) / looks - level) / np.sqrt(
            long_run * (noise.cumsum() / looks**2 + 1 / count)
        )


def _long_run_variance(residuals: np.ndarray) -> np.ndarray:
    """That of an autoregression, with its coefficient taken on the high side.

    So few weeks understate it, by Kendall's (1 + 4r) / n on average and often by a standard error.
    """
    count, squares = residuals.shape[-1], (residuals**2).sum(-1, keepdims=True)
    lagged = (residuals[..., 1:] * residuals[..., :-1]).sum(-1, keepdims=True) / np.maximum(
        squares, 1e-300
    )
    cautious = np.clip(lagged + (1 + 4 * lagged) / count + count**-0.5, 0, 0.95)
    return squares / (count - 1) * (1 + cautious) / (1 - cautious)


def wandering(
    rng: np.random.Generator, paths: int, steps: int, autocorrelation: float
) -> np.ndarray:
    """Stationary first-order autoregressions of variance 1."""
    shocks = rng.normal(size=(paths, steps))
    shocks[:, 1:] *= np.sqrt(1 - autocorrelation**2)
    return signal.lfilter([1], [1, -autocorrelation], shocks)


@cache
def boundary(looks: int) -> float:
    weeks, rng = BASELINE_WEEKS + looks, np.random.default_rng(0)
    truth = wandering(rng, _SIMULATED_PATHS, weeks, _AUTOCORRELATION)
    noise = rng.normal(size=truth.shape)
    # Sampling noise hides some of the autocorrelation, so the worst case has a little of it.
    paths = (standardised_path(truth + size * noise, np.ones(weeks)) for size in _NOISE_SIZES)
    return max(float(np.quantile(np.abs(path).max(1), 1 - SIGNIFICANCE)) for path in paths)
