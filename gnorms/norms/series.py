"""The robust profile's series: each period's value, less that of its comparison."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.window import Window

MIN_PERIODS = 8


@dataclass(frozen=True)
class Layout:
    """How the window is cut into periods, and what they are compared with."""

    window: Window
    grain: str  # day or week
    comparison: str = "none"  # what is subtracted: group, earlier_year or none
    comparison_weight: float = 0.0  # how much of it
    available: str = "none"  # what could be subtracted, whether or not it is
    other_events: tuple[int, ...] = ()  # in days from this one
    alone: str | None = None  # one side, to be taken by itself

    def compared(self, comparison: str, weight: float = 1.0) -> "Layout":
        weight *= comparison != "none"
        return replace(self, comparison=comparison, comparison_weight=weight, available=comparison)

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
    def less_comparison(self) -> str:
        part = f"{self.comparison_weight:.0%} of " * (self.comparison_weight < 1)
        return self.compared_with and f", less {part}the change {self.compared_with}"

    @property
    def sides(self) -> list[str]:
        if self.alone or self.comparison == "none":
            return [self.alone or "event"]
        return ["event", self.comparison]

    @property
    def other_steps(self) -> list[int]:
        """Where declared events may move the series, in days. The earlier year shows them late."""
        own = self.other_events * (self.sides != ["earlier_year"])
        late = (0, *self.other_events) * ("earlier_year" in self.sides)
        return sorted({*own, *(day + self.window.days_earlier for day in late)} - {0})


def rows_of(measures: pd.DataFrame, measure: str, model: str | None = None) -> pd.DataFrame:
    """Over all topics, and from the verdict's model unless a rival's family is named.

    `measures` has the rows of `norms_measures` for one event and one subgroup.
    """
    rows = measures[measures["measure"].to_numpy() == measure]
    of_model = rows["model"] == model if model else rows["model"].isna()
    return rows[of_model.to_numpy(bool) & rows["topic"].isna().to_numpy()]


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
    columns: dict[str, Any] = {}
    for name, own in found.items():
        own = own[np.argsort(position[own])]
        own = own[np.isin(position[own], shared)]
        columns[name] = rows["value"].to_numpy(float)[own]
        columns[f"{name}_weight"] = 1 / rows["variance"].to_numpy(float)[own]
    signs = dict(zip(layout.sides, (1, -layout.comparison_weight), strict=False))
    columns["value"] = sum(sign * columns[name] for name, sign in signs.items())
    columns["weight"] = 1 / sum(sign**2 / columns[f"{name}_weight"] for name, sign in signs.items())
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
