"""Greedy one-to-one matching within a caliper."""

import heapq

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gnorms.errors import InputError


def match(
    score: ArrayLike, treated: ArrayLike, caliper: float, strata: ArrayLike | None = None
) -> np.ndarray:
    """Pair treated rows with controls, closest pair first and without replacement.

    Returns (pairs, 2) positions, treated then control, by stratum and score. A pair's scores differ
    by at most `caliper`, and it lies in one stratum. Of pairs that are equally close, the one with
    the lower scores goes first, so row order only decides between rows that are alike in every way.
    """
    scores, is_treated, groups = _checked(score, treated, caliper, strata)
    order = np.lexsort((is_treated, scores, groups))
    pairs = _closest_first(scores[order], is_treated[order], groups[order], caliper)
    pairs = np.where(is_treated[order[pairs[:, :1]]], pairs, pairs[:, ::-1])
    return order[pairs[np.argsort(pairs[:, 0])]]


def _closest_first(
    scores: np.ndarray, treated: np.ndarray, groups: np.ndarray, caliper: float
) -> np.ndarray:
    """Among sorted rows the closest pair are neighbours. Removing them makes two others so."""
    gaps = np.diff(scores)
    lows = np.flatnonzero(
        (treated[1:] != treated[:-1]) & (np.diff(groups) == 0) & (gaps <= caliper)
    )
    waiting = list(zip(gaps[lows].tolist(), lows.tolist(), (lows + 1).tolist(), strict=True))
    heapq.heapify(waiting)
    # The extra row, in no stratum, stands beyond both ends.
    value, kind, group = scores.tolist(), treated.tolist(), [*groups.tolist(), -1]
    below, above = list(range(-1, len(value))), list(range(1, len(value) + 2))
    taken, pairs = bytearray(len(value)), list[int]()
    while waiting:
        _, low, high = heapq.heappop(waiting)
        if taken[low] or taken[high]:
            continue
        taken[low] = taken[high] = 1
        pairs += low, high
        low, high = below[low], above[high]
        above[low], below[high] = high, low
        if group[low] == group[high] != -1 and kind[low] != kind[high]:
            gap = value[high] - value[low]
            if gap <= caliper:
                heapq.heappush(waiting, (gap, low, high))
    return np.array(pairs, np.int64).reshape(-1, 2)


def _checked(
    score: ArrayLike, treated: ArrayLike, caliper: float, strata: ArrayLike | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    try:
        scores, flags = np.asarray(score, float), np.asarray(treated, float)
    except (TypeError, ValueError) as error:
        raise InputError("`score` must be numbers, and `treated` true or false.") from error
    groups = np.zeros(scores.size, np.int64)
    if strata is not None:
        groups = pd.factorize(pd.Series(strata), sort=True)[0]
    if scores.ndim != 1 or not scores.shape == flags.shape == groups.shape:
        raise InputError("`score`, `treated` and `strata` must be flat, and of one length.")
    if not np.isfinite(scores).all() or (groups < 0).any():
        raise InputError("A score or a stratum is missing or infinite. Leave such rows out.")
    if not np.isin(flags, (0, 1)).all():
        raise InputError("`treated` must be true or false, or 1 or 0.")
    if not caliper >= 0:
        raise InputError("`caliper` must be zero or more, in the units of `score`.")
    return scores, flags.astype(bool), groups


def standardised_difference(values: np.ndarray, treated: np.ndarray, spread: float) -> float:
    """The treated rows' mean less the controls', in units of `spread`."""
    if treated.all() or not treated.any():
        return np.nan
    difference = values[treated].mean() - values[~treated].mean()
    return float(difference / spread) if spread else 0.0


def pooled_spread(values: np.ndarray, treated: np.ndarray) -> float:
    return float(np.sqrt((values[treated].var() + values[~treated].var()) / 2))
