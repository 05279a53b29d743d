"""The robust profile's series: each period's value, less that of its comparison."""

from dataclasses import dataclass
from datetime import date
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.window import Window

MIN_PERIODS = 8
_MIN_DAILY_POSTS = 5


@dataclass(frozen=True)
class Layout:
    """How the window is cut into periods, and what they are compared with."""

    window: Window
    grain: str  # day or week
    comparison: str  # group, earlier_year or none

    @property
    def period_days(self) -> int:
        return 7 if self.grain == "week" else 1

    @property
    def first(self) -> int:
        """The first period's position. The event starts period 0."""
        return -self.window.days_before // self.period_days

    @property
    def periods(self) -> int:
        last = (self.window.days - self.window.days_before - 1) // self.period_days
        return last - self.first + 1

    @property
    def compared_with(self) -> str:
        return {
            "earlier_year": f"on the same dates {self.window.earlier}",
            "group": "in the comparison group",
        }.get(self.comparison, "")

    @property
    def sides(self) -> list[str]:
        return ["event"] if self.comparison == "none" else ["event", self.comparison]


def rows_of(measures: pd.DataFrame, measure: str, model: str | None = None) -> pd.DataFrame:
    """Over all topics, and from the verdict's model unless a rival's family is named.

    `measures` has the rows of `norms_measures` for one event and one subgroup.
    """
    rows = measures[measures["measure"].to_numpy() == measure]
    of_model = rows["model"] == model if model else rows["model"].isna()
    return rows[of_model.to_numpy(bool) & rows["topic"].isna().to_numpy()]


def choose_layout(measures: pd.DataFrame, window: Window, has_group: bool = False) -> Layout:
    """Decided by counts alone, so that no result can sway it."""
    if has_group:
        return _layout(measures, window, "group")
    compared = _layout(measures, window, "earlier_year")
    if periods_each_side(build_series(rows_of(measures, "separation"), compared)) >= MIN_PERIODS:
        return compared
    return _layout(measures, window, "none")


def _layout(measures: pd.DataFrame, window: Window, comparison: str) -> Layout:
    shares = rows_of(measures, "share")
    daily = shares[(shares["grain"] == "day") & shares["side"].isin(["event", comparison])]
    she = (daily["value"] * daily["texts"]).round(6)
    medians = pd.DataFrame({"she": she, "he": daily["texts"] - she}).groupby(daily["side"]).median()
    return Layout(window, "day" if np.all(medians >= _MIN_DAILY_POSTS) else "week", comparison)


def periods_each_side(series: pd.DataFrame) -> int:
    return int(min((series.index < 0).sum(), (series.index >= 0).sum()))


def build_series(rows: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """One measure by position: each side's value and weight, and the `value` and `weight` to test.

    A period is left out unless every side has a value.
    """
    # In NumPy, since the checks of one verdict build hundreds of these.
    side, position = rows["side"].to_numpy(), rows["position"].to_numpy()
    at_grain = rows["grain"].to_numpy() == layout.grain
    found = {name: np.flatnonzero(at_grain & (side == name)) for name in layout.sides}
    shared = np.unique(reduce(np.intersect1d, (position[own] for own in found.values())))
    columns = {}
    for name, own in found.items():
        own = own[np.argsort(position[own])]
        own = own[np.isin(position[own], shared)]
        columns[name] = rows["value"].to_numpy(float)[own]
        columns[f"{name}_weight"] = 1 / rows["variance"].to_numpy(float)[own]
    columns["value"] = columns["event"] - columns.get(layout.comparison, 0)
    columns["weight"] = 1 / sum(1 / columns[f"{name}_weight"] for name in layout.sides)
    return pd.DataFrame(columns, pd.Index(shared, name="position"))


def within_topics(measures: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Weekly rows that average the measure within topics, at their weights before the event."""
    rows = measures[(measures["measure"] == measure) & measures["topic"].notna()]
    if rows["topic"].nunique() < 2:
        raise UnsupportedError("The posts are not divided into topics.")
    rows = rows.assign(precision=1 / rows["variance"], total=rows["value"] / rows["variance"])
    before = rows[(rows["side"] == "event") & (rows["position"] < 0)]
    fixed = before.groupby("topic")["precision"].sum()
    rows = rows[rows["topic"].isin(fixed.index)]
    # Topics differ in level, so each is centred: then one that misses a week cannot move it.
    totals = rows.groupby("topic")[["total", "precision"]].sum()
    usual = totals["total"] / totals["precision"]
    weight = rows["topic"].map(fixed).astype(float)
    sums = (
        rows[["side", "grain", "position"]]
        .assign(
            weight=weight,
            departure=weight * (rows["value"] - rows["topic"].map(usual).astype(float)),
            variance=weight**2 * rows["variance"],
        )
        .groupby(["side", "grain", "position"], as_index=False)
        .sum()
    )
    value = sums["departure"] / sums["weight"] + (usual * fixed / fixed.sum()).sum()
    return sums.assign(value=value, variance=sums["variance"] / sums["weight"] ** 2)


@dataclass(frozen=True)
class Levels:
    """Each side's means before and after the event, over the periods and weights of the test.

    So the difference between the sides' changes is exactly the estimate.
    """

    before: float
    after: float
    comparison_before: float | None
    comparison_after: float | None
    first_day: date  # of the periods that the test used
    last_day: date

    @classmethod
    def of(cls, series: pd.DataFrame, layout: Layout) -> "Levels | None":
        if not periods_each_side(series):
            return None
        halves = (series[series.index < 0], series[series.index >= 0])
        means: list[Any] = [
            float(np.average(half[side], weights=half["weight"])) if side in half else None
            for side in ("event", layout.comparison)
            for half in halves
        ]
        window, days = layout.window, layout.period_days
        first = max(window.day(series.index.min() * days), window.first_day)
        last = min(window.day((series.index.max() + 1) * days - 1), window.last_day)
        return cls(means[0], means[1], means[2], means[3], first, last)
