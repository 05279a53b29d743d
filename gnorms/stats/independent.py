"""A step in a time series, with the errors that would hold if its periods were independent."""

import numpy as np
from linearmodels.iv import IV2SLS

from gnorms.stats.noise import Coefficient


def independent_step(values: np.ndarray, positions: np.ndarray, weights: np.ndarray) -> Coefficient:
    """The change in `values` from position 0 on, beside a linear trend."""
    design = np.column_stack([np.ones(len(values)), positions >= 0, positions])
    with np.errstate(divide="ignore", invalid="ignore"):  # R squared of a constant series
        model = IV2SLS(values, design, None, None, weights=weights)
        fitted = model.fit(cov_type="unadjusted", debiased=True)
    return Coefficient(fitted.params.iloc[1], fitted.std_errors.iloc[1], fitted.df_resid)
