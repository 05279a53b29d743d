"""A series' step at the event, with errors from the noise of its whole history."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.series import Layout, periods_each_side
from gnorms.results import Estimate
from gnorms.stats.inference import t_estimate
from gnorms.stats.noise import Coefficient, Noise, Periods

_FEWEST_PERIODS = 3
NEAREST_OTHER_STEP = 4  # in periods: a closer one cannot be told from the event's


@dataclass(frozen=True)
class Levels:
    """Each side's fitted level before and after the event.

    The estimate is exactly the event side's change, less the comparison's at its weight.
    """

    before: float
    after: float
    comparison_before: float | None
    comparison_after: float | None
    first_day: date  # of the periods that the test used
    last_day: date


@dataclass(frozen=True)
class StepModel:
    series: pd.DataFrame
    layout: Layout
    trend: bool
    noise: Noise

    @classmethod
    def fit(
        cls, series: pd.DataFrame, history: pd.DataFrame, layout: Layout, trend: bool = False
    ) -> "StepModel":
        """The noise is what is left of the window and the history, less every declared step."""
        require_both_sides(series, layout)
        whole = _periods(series, layout, history)
        start, end = series.index[[0, -1]] * layout.period_days
        columns = [np.ones(len(whole)), (start <= whole.days) & (whole.days <= end)]
        columns += [_beyond(day, whole.days, layout) for day in (0, *layout.other_steps)]
        columns += [whole.days.clip(start, end) / 365] if trend else []
        design = np.column_stack(columns)
        if len(whole) - np.linalg.matrix_rank(design) < _FEWEST_PERIODS:
            raise UnsupportedError(f"Too few {layout.grain}s with posts between the events.")
        return cls(series, layout, trend, Noise.fit(whole, design))

    def on(self, series: pd.DataFrame) -> "StepModel":
        """Another series of nearly the same texts, and so with the same kind of noise."""
        require_both_sides(series, self.layout)
        return replace(self, series=series)

    @cached_property
    def periods(self) -> Periods:
        return _periods(self.series, self.layout)

    @cached_property
    def design(self) -> np.ndarray:
        """The level before the event, its step, any trend, and other events' steps."""
        days = self.periods.days
        columns = [np.ones(len(days)), days >= 0, *([days / 365] if self.trend else [])]
        others = [_beyond(day, days, self.layout) for day in self.other_steps]
        return np.column_stack(columns + others)

    @property
    def other_steps(self) -> list[int]:
        """Those in the window, and far enough from each other to be told apart."""
        days, kept = self.periods.days, [0]
        for day in sorted(self.layout.other_steps, key=abs):
            between = np.searchsorted(days, day) - np.searchsorted(days, kept)
            if days[0] < day <= days[-1] and np.abs(between).min() >= NEAREST_OTHER_STEP:
                kept.append(day)
        return kept[1:]

    @cached_property
    def _solver(self) -> np.ndarray:
        return self.noise.solver(self.periods, self.design)

    def contrast(self, weights: np.ndarray) -> Coefficient:
        return self.noise.contrast(self.periods, self.design, weights)

    def step(self, name: str, weighted: bool = True) -> Estimate:
        solver = self._solver if weighted else np.linalg.pinv(self.design)
        return as_estimate(name, self.contrast(solver[1]), self.series)

    def slope_before(self, name: str) -> Estimate:
        """The change in 30 days."""
        before = replace(self, series=self.series[self.series.index < 0])
        design = np.column_stack([np.ones(len(before.periods)), before.periods.days / 30])
        weights = self.noise.solver(before.periods, design)[1]
        return as_estimate(
            name, self.noise.contrast(before.periods, design, weights), before.series
        )

    def levels(self) -> Levels:
        layout, positions = self.layout, self.series.index
        own = np.cumsum(self._solver[:2] @ self.series["event"]).tolist()
        other = [None, None]
        if layout.comparison != "none":
            other = np.cumsum(self._solver[:2] @ self.series[layout.comparison]).tolist()
        window, days = layout.window, layout.period_days
        first = max(window.day(positions[0] * days), window.first_day)
        last = min(window.day((positions[-1] + 1) * days - 1), window.last_day)
        return Levels(own[0], own[1], other[0], other[1], first, last)


def require_both_sides(series: pd.DataFrame, layout: Layout) -> None:
    if periods_each_side(series) < _FEWEST_PERIODS:
        raise UnsupportedError(f"Too few {layout.grain}s with posts on one side of the event.")
    if np.ptp(series["value"].to_numpy()) < 1e-12:
        raise UnsupportedError("The series does not vary, so its error cannot be estimated.")


def as_estimate(name: str, step: Coefficient, series: pd.DataFrame) -> Estimate:
    if not step.se > 1e-12:
        raise UnsupportedError("The series does not vary, so its error cannot be estimated.")
    before = series.index < 0
    own = series["event" if "event" in series else "value"].to_numpy()
    mean_before = np.average(own[before], weights=series["weight"].to_numpy()[before])
    return t_estimate(name, step.estimate, step.se, step.df, len(series), mean_before)


def _periods(series: pd.DataFrame, layout: Layout, history: pd.DataFrame | None = None) -> Periods:
    days = series.index.to_numpy(int) * layout.period_days
    table = np.stack([days, series["value"], 1 / series["weight"]])
    if history is not None:
        table = np.hstack([table, [history["days"], history["value"], 1 / history["weight"]]])
    return Periods(*table[:, np.argsort(table[0])])


def _beyond(step: int, days: np.ndarray, layout: Layout) -> np.ndarray:
    """The share of each period that lies on the far side of a step, as seen from the event."""
    after = ((days - step) / layout.period_days + 1).clip(0, 1)
    return after if step >= 0 else 1 - after
