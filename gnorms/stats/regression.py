"""One estimator for every regression: least squares on cells of posts that share their regressors.

Estimates and errors equal those on the single posts. Small-sample corrections follow fixest.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from linearmodels.iv import IV2SLS
from linearmodels.shared.covariance import cov_kernel

from gnorms.errors import UnsupportedError
from gnorms.stats.fixed_effects import (
    group_sums,
    is_nested,
    renumbered,
    residualise,
    without_singletons,
)

_NO_VARIATION = 1e-9


@dataclass(frozen=True)
class Specification:
    """Names are columns of the cells. A term is `1`, a column, or a product such as `after*t*t`."""

    outcome: str
    terms: tuple[str, ...]
    effects: tuple[str, ...] = ()
    errors: Literal["robust", "clustered", "newey_west"] = "clustered"
    clusters: tuple[str, ...] = ()  # for Newey-West, the column that counts calendar days
    lags: int = 4

    @property
    def columns(self) -> list[str]:
        factors = [factor for term in self.terms for factor in term.split("*") if factor != "1"]
        return list(dict.fromkeys([*factors, *self.effects, *self.clusters]))


@dataclass(frozen=True)
class Regression:
    terms: tuple[str, ...]
    coefficients: list[float]  # one for each term
    covariance: list[list[float]]
    df: int
    n: int
    groups: dict[str, int]  # how many of each fixed effect remain, less singletons
    repaired: bool  # a negative variance was mended by clipping eigenvalues

    @property
    def se(self) -> np.ndarray:
        return np.sqrt(np.diag(self.covariance))


def design_matrix(cells: pd.DataFrame, terms: tuple[str, ...]) -> np.ndarray:
    matrix = np.ones((len(cells), len(terms)), order="F")
    for position, term in enumerate(terms):
        for factor in term.split("*"):
            if factor != "1":
                matrix[:, position] *= cells[factor].to_numpy(float)
    return matrix


def regress(cells: pd.DataFrame, spec: Specification) -> Regression:
    """`cells` has `n` posts a row, the outcome's sum, and for robust errors `<outcome>_squares`."""
    sums = ["n", spec.outcome] + ([f"{spec.outcome}_squares"] if spec.errors == "robust" else [])
    cells = cells[spec.columns + sums]
    if len(spec.effects) < 2:  # few cells share both a user and a day
        cells = cells.groupby(spec.columns, sort=False, as_index=False).sum()
    codes = {name: pd.factorize(cells[name])[0] for name in {*spec.effects, *spec.clusters}}
    keep = without_singletons(cells["n"].to_numpy(float), [codes[name] for name in spec.effects])
    if not keep.any():
        raise UnsupportedError("No day or user has more than one post.")
    cells, codes = cells[keep], {name: renumbered(own[keep]) for name, own in codes.items()}
    weights, effects = cells["n"].to_numpy(float), [codes[name] for name in spec.effects]
    clusters = [codes[name] for name in spec.clusters] if spec.errors == "clustered" else []
    means = cells[spec.outcome].to_numpy() / weights
    design = design_matrix(cells, spec.terms)
    scale = np.abs(design).max(0).clip(min=1)  # t squared would swamp the constant
    within = residualise(np.vstack([means, (design / scale).T]).T, weights, effects)
    outcome, design = within[:, 0], within[:, 1:]
    information = design.T @ (design * weights[:, None])
    if np.linalg.eigvalsh(information)[0] < _NO_VARIATION * 1e-3 * weights.sum():
        raise UnsupportedError("Too few days on one side of the event to tell its terms apart.")

    # A whole IV2SLS fit spends longer on its diagnostics than all the rest takes.
    root = np.sqrt(weights)[:, None]
    weighted = design * root
    coefficients = IV2SLS.estimate_parameters(
        weighted, outcome[:, None] * root, weighted, 1
    ).ravel()
    residuals = outcome - design @ coefficients
    n, parameters = round(weights.sum()), len(spec.terms) + _absorbed(effects, clusters)
    scores = design * (weights * residuals)[:, None]
    if spec.errors == "robust":
        squares = cells[sums[-1]].to_numpy() - weights * means**2 + weights * residuals**2
        meat, df = (
            design.T @ (design * squares[:, None]) * n / max(n - parameters, 1),
            n - parameters,
        )
    elif spec.errors == "clustered":
        meat, df = _clustered_meat(scores, clusters)
        meat *= (n - 1) / max(n - parameters, 1)
    else:
        days = cells[spec.clusters[0]].to_numpy()
        meat, df = _newey_west_meat(scores, days, spec.lags), len(set(days)) - len(spec.terms)
    if df < 1 or n <= parameters:
        raise UnsupportedError("Too few posts, days or users to estimate an error.")

    bread = np.linalg.inv(information)
    covariance, repaired = _repair(bread @ meat @ bread / np.outer(scale, scale))
    if np.min(np.diag(covariance) * scale**2) < _NO_VARIATION**2:
        raise UnsupportedError("The outcome does not vary enough to estimate an error.")
    groups = {name: int(codes[name].max()) + 1 for name in spec.effects}
    return Regression(
        spec.terms, (coefficients / scale).tolist(), covariance.tolist(), df, n, groups, repaired
    )


def _absorbed(effects: list[np.ndarray], clusters: list[np.ndarray]) -> int:
    """Parameters spent on fixed effects. Those nested in a cluster cost nothing."""
    free = [groups for groups in effects if not any(is_nested(groups, c) for c in clusters)]
    return sum(int(groups.max()) for groups in free) + bool(effects)


def _clustered_meat(scores: np.ndarray, clusters: list[np.ndarray]) -> tuple[np.ndarray, int]:
    """One way, or two ways after Cameron, Gelbach and Miller."""
    sums = [group_sums(groups, scores) for groups in clusters]
    meat = sum(own.T @ own for own in sums)
    if len(clusters) == 2:
        both = clusters[0] * (clusters[1].max() + 1) + clusters[1]
        order = both.argsort()  # quicker than hashing, where nearly every pair is new
        shared = group_sums(
            np.cumsum(np.diff(both[order], prepend=-1) > 0), scores.T.take(order, 1).T
        )
        meat -= shared.T @ shared
    count = min(int(groups.max()) + 1 for groups in clusters)
    return meat * count / max(count - 1, 1), count - 1


def _newey_west_meat(scores: np.ndarray, days: np.ndarray, lags: int) -> np.ndarray:
    # A missing day is a row of zeros, so lags count calendar days and not rows.
    daily = group_sums(days - days.min(), scores)
    bartlett = 1 - np.arange(min(lags + 1, len(daily))) / (lags + 1)
    return cov_kernel(daily, bartlett) * len(daily)


def _repair(covariance: np.ndarray) -> tuple[np.ndarray, bool]:
    if np.all(np.diag(covariance) >= 0):
        return covariance, False
    values, vectors = np.linalg.eigh(covariance)
    return vectors * values.clip(min=0) @ vectors.T, True
