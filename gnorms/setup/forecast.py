"""The sample that a norms study can expect, and the change that it could show."""

from dataclasses import dataclass
from datetime import date

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa

from gnorms import sql
from gnorms.settings.norms import ROBUST_LENGTHS
from gnorms.text.lexicon import pronouns_in_any_case
from gnorms.text.pack import Pack
from gnorms.text.patterns import abbreviation_pattern, mention_pattern

_HALF_WINDOW, _YEAR = pd.DateOffset(months=6), pd.DateOffset(years=1)
_FEWEST_PERIODS, _POSTS_PER_DAY = 8, 5
_MOST_TEXTS_HELD = 1_000_000
# The critical value and the quantile for 80% power, at about twenty degrees of freedom.
_ERRORS_TO_DETECT = 3.0
LARGEST_USEFUL_STEP = 0.1  # half the lead on chance of a typical model, whose AUC is 0.7


class TextCounter:
    """Finds the texts that a run would take, in each language, as batches go by.

    Of a large corpus it holds a share, drawn by wording so that copies stay together.
    """

    def __init__(self, packs: dict[str, Pack]) -> None:
        rows = [
            row | {"pack": name, "codes": pack.grammar.codes}
            for name, pack in packs.items()
            for row in pronouns_in_any_case(pack).to_pylist()
        ]
        self._forms = pa.Table.from_pylist(rows)
        self._values = {
            "mention": mention_pattern(row["token"] for row in rows),
            "abbreviations": abbreviation_pattern(*packs.values()),
            "shortest": ROBUST_LENGTHS[0],
            "longest": ROBUST_LENGTHS[1],
        }
        self._batches: list[pd.DataFrame] = []
        self._one_in = 1
        self.days: set[date] = set()

    def add(self, connection: duckdb.DuckDBPyConnection) -> None:
        connection.register("forms", self._forms)
        self.days.update(day for (day,) in connection.sql(sql.macro("survey_days")).fetchall())
        self._batches.append(
            connection.execute(sql.macro("survey_texts", "forms"), self._values).df()
        )
        if sum(map(len, self._batches)) > 2 * _MOST_TEXTS_HELD:
            while len(held := self._held()) > _MOST_TEXTS_HELD:
                self._one_in *= 2
            self._batches = [held]

    def _held(self) -> pd.DataFrame:
        found = pd.concat(self._batches)
        found = found[found["wording"] % self._one_in == 0].sort_values(["day", "in_post"])
        return found.drop_duplicates(["pack", "wording"])

    def daily(self) -> pd.DataFrame:
        """By `pack`, `day` and `label`: the `texts`, their `posts`, and their total `weight`."""
        held = self._held()
        counts = held.assign(texts=1, posts=1 / held["in_post"], weight=held["in_post"] ** -0.5)
        sums = counts.groupby(["pack", "day", "label"])[["texts", "posts", "weight"]].sum()
        return (sums * self._one_in).reset_index()

    def language(self, default: str) -> str:
        texts = self.daily().groupby("pack")["texts"].sum()
        return str(texts.idxmax()) if len(texts) else default


@dataclass(frozen=True)
class Forecast:
    texts: int  # in the window
    posts: int
    about_women: int
    has_earlier_year: bool
    detectable: float  # in AUC, by sampling error alone; infinite if there can be no verdict
    obstacle: str = ""


def forecast(daily: pd.DataFrame, first_day: date, last_day: date, event: date) -> Forecast:
    """`daily` is `TextCounter`'s, for one language."""
    start, earliest = pd.Timestamp(event), pd.Timestamp(first_day)
    first = max(start - _HALF_WINDOW, earliest)
    end = min(start + _HALF_WINDOW, pd.Timestamp(last_day) + pd.Timedelta(days=1))
    inside = daily[daily["day"].between(first, end, "left")]
    every_cell = pd.MultiIndex.from_product([(False, True), (0, 1)])
    cells = inside.groupby([inside["day"] >= start, "label"])[["texts", "posts", "weight"]].sum()
    cells = cells.reindex(every_cell, fill_value=0)
    days = np.array([(start - first).days, (end - start).days])
    by_label = cells["texts"].groupby(level=1).sum()
    period = 1 if (by_label >= _POSTS_PER_DAY * days.sum()).all() else 7
    obstacle = ""
    if days.min() < _FEWEST_PERIODS * period:
        obstacle = f"it needs {_FEWEST_PERIODS * period} days of posts on each side of the event"
    elif not cells["texts"].all():
        obstacle = "it needs posts about both genders on each side of the event"
    # An AUC near one half has a variance of about (1/n + 1/m) / 12.
    # A post's squared weights add up to 1.
    variance = np.inf if obstacle else (cells["posts"] / cells["weight"] ** 2).sum() / 12
    return Forecast(
        round(cells["texts"].sum()),
        round(cells["posts"].sum()),
        round(by_label[1]),
        earliest <= start - _YEAR - pd.Timedelta(weeks=_FEWEST_PERIODS),
        float(_ERRORS_TO_DETECT * np.sqrt(variance)),
        obstacle,
    )
