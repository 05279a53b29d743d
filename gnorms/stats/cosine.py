"""A step in a time series, with equal-weighted cosine errors.

The variance comes from the residuals' slowest cosines alone, so it allows for autocorrelation.
Its scale and degrees of freedom are exact for the design at hand when errors are independent.
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Step:
    estimate: float
    se: float
    df: float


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
    columns = [np.ones(len(values)), positions >= event] + ([positions / periods] if trend else [])
    root = np.sqrt(weights)
    design, scaled = np.column_stack(columns) * root[:, None], values * root
    solver = np.linalg.pinv(design)
    step = solver[1]
    frequencies = np.arange(1, cosines + 1)[:, None]
    waves = np.sqrt(2) * np.cos(np.pi * frequencies * (positions + 0.5) / periods) * step
    residual_waves = waves - waves @ design @ solver
    gram = residual_waves @ residual_waves.T
    variance = np.sum((residual_waves @ scaled) ** 2) * (step @ step) / np.trace(gram)
    return Step(
        float(step @ scaled), float(np.sqrt(variance)), float(np.trace(gram) ** 2 / np.sum(gram**2))
    )
