"""What is measured for one event: in its window, and over the rest of the corpus."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import pandas as pd

from gnorms.norms.series import Layout, build_series, rows_of


@dataclass(frozen=True)
class Measured:
    """Rows of `norms_measures`, for one subgroup or for all texts."""

    rows: pd.DataFrame
    corpus: pd.DataFrame  # event 0's
    origin: date  # on which the corpus's period 0 starts

    @classmethod
    def of(
        cls, measures: pd.DataFrame, event: int, origin: date, subgroup: str | None = None
    ) -> "Measured":
        values = measures["subgroup"]
        own = measures[values.isna() if subgroup is None else values == subgroup]
        return cls(own[own["event"] == event], own[own["event"] == 0], origin)

    def with_rows(self, more: pd.DataFrame) -> "Measured":
        return replace(self, rows=pd.concat([self.rows, more])) if len(more) else self

    @cached_property
    def _by_measure(self) -> dict[str, pd.DataFrame]:
        rows = self.rows[self.rows["model"].isna() & self.rows["topic"].isna()]
        return {str(measure): own for measure, own in rows.groupby("measure")}

    @property
    def measures(self) -> list[str]:
        return list(self._by_measure)

    def rows_of(self, measure: str) -> pd.DataFrame:
        return self._by_measure.get(measure, self.rows[:0])

    def history(self, measure: str, layout: Layout) -> pd.DataFrame:
        """The same series in the periods wholly outside the window, by `days` from the event."""
        rows, window = rows_of(self.corpus, measure), layout.window
        if "earlier_year" in layout.sides:
            own = rows[rows["side"] == "event"]
            lag = round(window.days_earlier / layout.period_days)
            rows = pd.concat([own, own.assign(side="earlier_year", position=own["position"] + lag)])
        series = build_series(rows, layout)
        days = series.index * layout.period_days + (self.origin - window.event).days
        is_before = days + layout.period_days <= layout.first * layout.period_days
        is_after = days >= (layout.first + layout.periods) * layout.period_days
        return series.assign(days=days)[is_before | is_after]
