"""A step in a time series, with equal-weighted cosine errors.

The variance comes from the residuals' slowest cosines alone, so it allows for autocorrelation.
Its scale and degrees of freedom are exact for the design at hand when errors are independent.
"""

import numpy as np

from gnorms.stats.noise import Coefficient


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
) -> Coefficient:
    """The change in `values` from position `event` on.

    `positions` lie in 0 to `periods` - 1, and skip missing periods.
    """
    root, phase = np.sqrt(weights), (positions + 0.5) / periods
    design = np.column_stack([np.ones(len(values)), positions >= event]) * root[:, None]
    scaled, solver = values * root, np.linalg.pinv(design)
    contrast = solver[1]
    waves = np.sqrt(2) * np.cos(np.pi * np.arange(1, cosines + 1)[:, None] * phase) * contrast
    residual_waves = waves - waves @ design @ solver
    gram = residual_waves @ residual_waves.T
    long_run = np.sum((residual_waves @ scaled) ** 2) / np.trace(gram)
    se = np.sqrt(long_run * (contrast @ contrast))
    return Coefficient(contrast @ scaled, se, np.trace(gram) ** 2 / np.sum(gram**2))
