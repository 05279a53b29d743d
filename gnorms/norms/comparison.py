"""Choosing an event's periods and its comparison, by rules that look at no effect."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from gnorms.norms.measured import Measured
from gnorms.norms.robust import Estimator
from gnorms.norms.series import MIN_PERIODS, Layout, build_series, periods_each_side
from gnorms.norms.window import Window

_MIN_DAILY_POSTS = 5
_WEIGHTS = (0.25, 0.5, 0.75, 1.0)
_WORTHWHILE = 0.9  # of the interval without it: a smaller gain may be luck


def choose_layout(
    measured: Measured, window: Window, comparison: str | None = None, events: Sequence[date] = ()
) -> Layout:
    """`comparison` is `group`, `earlier_year` or `none`. By default the data decide.

    `events` are all those declared, whose steps are not noise.
    """
    others = tuple(sorted({(day - window.event).days for day in events} - {0}))
    weekly = Layout(window, "week", other_events=others)
    if comparison:
        return _with_grain(measured, weekly.compared(comparison))
    alone = _with_grain(measured, weekly)
    if _periods(measured, alone.compared("earlier_year")) < MIN_PERIODS:
        return alone
    return _with_best_weight(measured, replace(alone, available="earlier_year"))


def _with_grain(measured: Measured, weekly: Layout) -> Layout:
    """Weeks, which are free of the weekday's rhythm, unless they are too few and days are full."""
    if _periods(measured, weekly) >= MIN_PERIODS:
        return weekly
    shares = measured.rows_of("share")
    daily = shares[(shares["grain"] == "day") & shares["side"].isin(weekly.sides)]
    she = (daily["value"] * daily["texts"]).round(6)
    medians = pd.DataFrame({"she": she, "he": daily["texts"] - she}).groupby(daily["side"]).median()
    is_full = len(daily) and np.all(medians >= _MIN_DAILY_POSTS)
    return replace(weekly, grain="day") if is_full else weekly


def _periods(measured: Measured, layout: Layout) -> int:
    return periods_each_side(build_series(measured.rows_of("separation"), layout))


def _with_best_weight(measured: Measured, alone: Layout) -> Layout:
    """The earlier year brings its own noise, so it is subtracted only to narrow the interval.

    That interval's width is the same whatever the step is.
    """
    layouts = [alone.compared("earlier_year", weight) for weight in _WEIGHTS]
    margins = {layout: _margin(measured, layout) for layout in layouts}
    best = min(layouts, key=margins.__getitem__)
    # At no weight it still drops the corpus's first year, and a gain from that alone is no gain.
    without = min(_margin(measured, one) for one in (alone, alone.compared("earlier_year", 0)))
    return best if margins[best] < _WORTHWHILE * without else alone


def _margin(measured: Measured, layout: Layout) -> float:
    step = Estimator(measured, layout).get("robust.separation")
    return step.high - step.estimate if step else np.inf
