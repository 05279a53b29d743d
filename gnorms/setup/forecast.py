"""The sample that a norms study can expect, and the change that it could show."""

import re
from dataclasses import dataclass
from datetime import date

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa

from gnorms import sql
from gnorms.settings.norms import ROBUST_LENGTHS
from gnorms.text.pack import Pack

_HALF_WINDOW, _YEAR = pd.DateOffset(months=6), pd.DateOffset(years=1)
_FEWEST_PERIODS, _POSTS_PER_DAY = 8, 5
# The critical value and the quantile for 80% power, at the ten or so degrees of freedom of a year.
_ERRORS_TO_DETECT = 3.1
LARGEST_USEFUL_STEP = 0.1  # half the lead on chance of a typical model, whose AUC is 0.7


class PronounCounter:
    """Counts posts by day and by pronoun, in each language, as batches go by."""

    def __init__(self, packs: dict[str, Pack]) -> None:
        rows = [
            {"pack": name, "token": form, "label": label, "codes": pack.grammar.codes}
            for name, pack in packs.items()
            for label, forms in enumerate(pack.grammar.pronouns.values())
            for form in forms
        ]
        self._forms = pa.Table.from_pylist(rows)
        stems = {re.escape(str(row["token"]).split("'")[0]) for row in rows}
        shortest, longest = ROBUST_LENGTHS
        mention = rf"(?i)(?:^|\PL)(?:{'|'.join(sorted(stems))})(?:\PL|$)"
        self._values = {"mention": mention, "shortest": shortest, "longest": longest}
        self.counts = pd.DataFrame(
            columns=["day", "pack", "label", "long_enough", "too_long", "posts"]
        )

    def add(self, connection: duckdb.DuckDBPyConnection) -> None:
        connection.register("forms", self._forms)
        batch = connection.execute(sql.macro("survey_days", "forms"), self._values).df()
        both = pd.concat([self.counts, batch]) if len(self.counts) else batch
        self.counts = both.groupby([*both.columns[:-1]], dropna=False, as_index=False).sum()

    def language(self, default: str) -> str:
        posts = self.counts.groupby("pack")["posts"].sum()
        return str(posts.idxmax()) if len(posts) else default


@dataclass(frozen=True)
class Forecast:
    posts: int
    about_women: int
    has_earlier_year: bool
    detectable: float  # in AUC; infinite if there can be no verdict
    obstacle: str = ""


def forecast(counts: pd.DataFrame, language: str, event: date) -> Forecast:
    own = counts[(counts["pack"] == language) & counts["long_enough"].astype(bool)]
    if own.loc[own["too_long"].astype(bool), "posts"].sum() <= own["posts"].sum() / 2:
        own = own[~own["too_long"].astype(bool)]  # otherwise they are cut into sentences
    start = pd.Timestamp(event)
    first, last = (
        max(start - _HALF_WINDOW, counts["day"].min()),
        min(start + _HALF_WINDOW, counts["day"].max()),
    )
    spans = [(first, start), (start, last + pd.Timedelta(days=1))]
    has_earlier_year = counts["day"].min() <= start - _YEAR - pd.Timedelta(weeks=_FEWEST_PERIODS)
    spans += [(begin - _YEAR, end - _YEAR) for begin, end in spans if has_earlier_year]
    cells = np.array(
        [
            [
                own.loc[own["day"].between(*span, "left") & (own["label"] == label), "posts"].sum()
                for label in (0, 1)
            ]
            for span in spans
        ]
    )
    days = np.array([(end - begin).days for begin, end in spans[:2]])
    period = 1 if (cells[:2].sum(0) >= _POSTS_PER_DAY * days.sum()).all() else 7
    obstacle = ""
    if days.min() < _FEWEST_PERIODS * period:
        obstacle = f"it needs {_FEWEST_PERIODS * period} days of posts on each side of the event"
    elif not cells.all():
        obstacle = "it needs posts about both genders on each side of the event"
    # An AUC near one half has a variance of about (1/n + 1/m) / 12.
    detectable = np.inf if obstacle else _ERRORS_TO_DETECT * np.sqrt((1 / cells).sum() / 12)
    return Forecast(
        int(cells.sum()),
        int(cells[:, 1].sum()),
        bool(has_earlier_year),
        float(detectable),
        obstacle,
    )
