"""Removing one or two sets of fixed effects, exactly and without iterating."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse


def group_sums(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """(groups, columns) sums. Groups are numbered from 0."""
    return np.column_stack([np.bincount(groups, column) for column in values.T])


def renumbered(groups: np.ndarray) -> np.ndarray:
    """So that no number is without rows."""
    return (np.cumsum(np.bincount(groups) > 0) - 1)[groups]


def _spread(levels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each row's level, stored by column, as the sums read it."""
    return levels.T.take(groups, 1).T


def residualise(
    values: np.ndarray, weights: np.ndarray, effects: Sequence[np.ndarray]
) -> np.ndarray:
    """Sweep out the larger set (users), then solve for the smaller (days) directly."""
    if not effects:
        return values
    swept, *solved = sorted(effects, key=lambda groups: -groups.max())
    swept_weight = np.bincount(swept, weights)

    def demeaned(columns: np.ndarray) -> np.ndarray:
        means = group_sums(swept, columns * weights[:, None]) / swept_weight[:, None]
        return columns - _spread(means, swept)

    values = demeaned(values)
    for groups in solved:
        crossed = sparse.csr_array((weights / np.sqrt(swept_weight)[swept], (swept, groups)))
        shared = crossed.T @ crossed
        normal = np.diag(np.bincount(groups, weights)) - shared.toarray()
        totals = group_sums(groups, values * weights[:, None])
        levels, *_ = np.linalg.lstsq(normal, totals, 1e-11)
        values = values - demeaned(_spread(levels, groups))
    return values


def without_singletons(weights: np.ndarray, effects: Sequence[np.ndarray]) -> np.ndarray:
    """Which rows remain once no group holds a single observation.

    Such a group fits itself, and would only inflate the number of clusters.
    """
    keep = np.ones(len(weights), bool)
    while True:
        before = keep.sum()
        for groups in effects:
            keep &= np.bincount(groups, weights * keep)[groups] > 1 + 1e-9
        if keep.sum() == before:
            return keep


def is_nested(groups: np.ndarray, clusters: np.ndarray) -> bool:
    cluster_of_group = np.empty(groups.max() + 1, clusters.dtype)
    cluster_of_group[groups] = clusters
    return bool(np.array_equal(cluster_of_group[groups], clusters))
