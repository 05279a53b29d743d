"""Looking at a series every week, with a 5% chance of any false alarm over all the looks."""

from functools import cache

import numpy as np
from scipy import signal

from gnorms.results import SIGNIFICANCE

BASELINE_WEEKS = 26
_COSINES = 8
_AUTOCORRELATION = 0.8  # from day to day: the most that the boundary allows for
_SIMULATED_PATHS = 20_000


def standardised_path(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """At each look, the mean of the weeks so far less the baseline's, over its error.

    The last axis is weeks, the baseline's first. A week that is missing has weight zero.
    """
    seen = weights > 0
    values, before, after = np.where(seen, values, 0), seen[:BASELINE_WEEKS], seen[BASELINE_WEEKS:]
    baseline, new = values[..., :BASELINE_WEEKS][..., before], values[..., BASELINE_WEEKS:]
    level, count = baseline.mean(-1, keepdims=True), int(before.sum())
    phase = np.pi * np.outer(np.arange(count) + 0.5, np.arange(1, _COSINES + 1)) / count
    long_run = (((baseline - level) @ np.cos(phase)) ** 2).mean(-1, keepdims=True) * 2 / count
    # A thin week is noisier than the baseline's. A fuller one may wander just as much.
    usual = 1 / np.mean(1 / weights[:BASELINE_WEEKS][before])
    noise = np.where(after, np.maximum(usual / np.where(after, weights[BASELINE_WEEKS:], 1), 1), 0)
    looks = np.where(after, after.cumsum(), np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        return (new.cumsum(-1) / looks - level) / np.sqrt(
            long_run * (noise.cumsum() / looks**2 + 1 / count)
        )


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
    batches = (
        wandering(rng, _SIMULATED_PATHS // 10, 7 * weeks, _AUTOCORRELATION) for _ in range(10)
    )
    weekly = np.vstack([days.reshape(len(days), weeks, 7).mean(2) for days in batches])
    furthest = np.abs(standardised_path(weekly, np.ones(weeks))).max(1)
    return float(np.quantile(furthest, 1 - SIGNIFICANCE))
