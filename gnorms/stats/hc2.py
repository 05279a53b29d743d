"""One coefficient, with its HC2 error and Bell and McCaffrey's degrees of freedom."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import orth

from gnorms.errors import UnsupportedError


@dataclass(frozen=True)
class Coefficient:
    estimate: float
    se: float
    df: float
    # For each row, with the controls taken out: estimate = Σ x y / Σ x², and its
    # variance is Σ weight (y − estimate x)².
    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray


def left_unexplained(values: np.ndarray, controls: np.ndarray) -> np.ndarray:
    basis = orth(controls)
    return values - basis @ (basis.T @ values)


def hc2_coefficient(
    outcome: np.ndarray, regressor: np.ndarray, controls: np.ndarray
) -> Coefficient:
    """`controls` holds the constant, and may be collinear. No rows × rows matrix is formed."""
    own = left_unexplained(regressor, controls)
    influence = own / (own @ own)
    basis = np.column_stack([orth(controls), own / np.linalg.norm(own)])
    leverage = (basis**2).sum(1)
    residuals = outcome - basis @ (basis.T @ outcome)
    # A row that a control fits exactly says nothing of the coefficient.
    free = leverage < 1 - 1e-9
    weights = np.divide(influence**2, 1 - leverage, out=np.zeros(len(own)), where=free)
    variance = weights @ residuals**2
    if not variance > 1e-24:
        raise UnsupportedError("The scores do not vary between addressees.")
    squares = weights**2 @ (1 - 2 * leverage) + ((basis.T * weights @ basis) ** 2).sum()
    df = (weights @ (1 - leverage)) ** 2 / squares
    estimate = float(influence @ outcome)
    return Coefficient(
        estimate, float(np.sqrt(variance)), float(df), own, residuals + estimate * own, weights
    )
