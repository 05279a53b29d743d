"""A step in a time series, with equal-weighted cosine errors.

The variance comes from the residuals' slowest cosines alone, so it allows for autocorrelation.
Its scale and degrees of freedom are exact for the design at hand when errors are independent.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Step:
    estimate: float
    se: float
    df: float
    long_run_variance: float  # of a period with weight 1


def cosine_count(days: int) -> int:
    return max(4, days // 36)


def cosine_step(
    values: np.ndarray,
    positions: np.ndarray,
    weights: np.ndarray,
    *,
    periods: int,
    event: int,
    cosines: int,
    trend: bool = False,
) -> Step:
    """The change in `values` from position `event` on, perhaps beside a linear trend.

    `positions` lie in 0 to `periods` - 1, and skip missing periods.
    """
    regressors = [positions >= event, *([positions / periods] if trend else [])]
    return cosine_test(values, regressors, (positions + 0.5) / periods, weights, cosines)


def cosine_test(
    values: np.ndarray,
    regressors: Sequence[np.ndarray],
    phase: np.ndarray,
    weights: np.ndarray,
    cosines: int,
) -> Step:
    """The first regressor's coefficient. `phase` places each period's middle in 0 to 1."""
    root = np.sqrt(weights)
    design = np.column_stack([np.ones(len(values)), *regressors]) * root[:, None]
    scaled, solver = values * root, np.linalg.pinv(design)
    contrast = solver[1]
    waves = np.sqrt(2) * np.cos(np.pi * np.arange(1, cosines + 1)[:, None] * phase) * contrast
    residual_waves = waves - waves @ design @ solver
    gram = residual_waves @ residual_waves.T
    long_run = float(np.sum((residual_waves @ scaled) ** 2) / np.trace(gram))
    se = float(np.sqrt(long_run * (contrast @ contrast)))
    return Step(
        float(contrast @ scaled), se, float(np.trace(gram) ** 2 / np.sum(gram**2)), long_run
    )
