"""The verdict at dates where nothing is known to have happened, with and without a planted fall."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pyarrow as pa

from gnorms.norms.comparison import choose_layout
from gnorms.norms.robust import Estimator
from gnorms.norms.scored_texts import ScoredTexts
from gnorms.norms.series import MIN_PERIODS
from gnorms.norms.steps import NEAREST_OTHER_STEP
from gnorms.norms.verdict import AT_THE_EVENT, Evidence, Verdict, decide
from gnorms.norms.window import Window
from gnorms.stats.inference import POWER, rate_interval

SHARES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.8, 1.0)  # of the model's lead on chance
_FEWEST_DATES, _MOST_DATES = 12, 60
_HALF_YEAR, _YEAR = 26, 52  # in weeks


@dataclass(frozen=True)
class Question:
    """How a study asks about an event, whatever its date."""

    comparison: str | None = None
    events: Sequence[date] = ()  # the declared ones
    reach: tuple[int, int] | None = None  # a window's days before its event and after it

    def place(self, texts: ScoredTexts, event: date) -> Window:
        if self.reach is None:
            return texts.place(event)
        return texts.place(
            event, event - timedelta(self.reach[0]), event + timedelta(self.reach[1])
        )

    def verdict(
        self,
        texts: ScoredTexts,
        window: Window,
        labels: np.ndarray | None = None,
        scores: np.ndarray | None = None,
    ) -> tuple[Verdict, Estimator]:
        """With no more work than it needs: guards can only withhold one."""
        is_short = min(window.days_before, window.days - window.days_before) < 14 * MIN_PERIODS
        measured = texts.measure(labels, scores, daily=is_short)
        layout = choose_layout(measured, window, self.comparison, self.events)
        verdict = decide(tests := Estimator(measured, layout))
        if verdict.name in AT_THE_EVENT:
            verdict = decide(tests := Estimator(texts.with_guards(measured), layout))
        return verdict, tests


def trial_dates(first: date, last: date, question: Question) -> list[date]:
    """Mondays with a whole window and the year before it, or else with what can be had."""
    mondays = [day.date() for day in pd.date_range(first, last, freq="W-MON")]
    before, after = (days // 7 for days in question.reach or (7 * _HALF_YEAR,) * 2)
    for weeks in ((before + _YEAR, after), (before, after), (MIN_PERIODS, MIN_PERIODS)):
        dates = [
            day
            for day in mondays
            if first + timedelta(weeks=weeks[0]) <= day <= last - timedelta(weeks=weeks[1])
            and all(abs((day - one).days) >= 7 * NEAREST_OTHER_STEP for one in question.events)
        ]
        if len(dates) >= _FEWEST_DATES:
            break
    stride = next((weeks for weeks in (4, 2) if len(dates) >= weeks * _FEWEST_DATES), 1)
    return dates[:: max(stride, -(-len(dates) // _MOST_DATES))]


def try_dates(
    scored: pa.Table,
    question: Question,
    seed: int,
    advance: Callable[[float], None] = lambda done: None,
) -> pd.DataFrame:
    """One row for each date and share. `scored` is as `ScoredTexts` takes it.

    Dealing the pronouns at random in a share of the later texts takes that share of the lead.
    """
    days, labels = (scored[name].to_numpy() for name in ("day", "label"))
    is_treated, rng, rows = ~scored["is_control"].to_numpy(), np.random.default_rng(seed), []
    dates = trial_dates(days[is_treated].min().item(), days[is_treated].max().item(), question)
    with ScoredTexts(scored) as texts:
        for number, day in enumerate(dates, 1):
            window, is_later = question.place(texts, day), is_treated & (days >= np.datetime64(day))
            for share in SHARES:
                dealt, chosen = labels.copy(), is_later & (rng.random(len(labels)) < share)
                dealt[chosen] = rng.permutation(labels[chosen])
                verdict, tests = question.verdict(texts, window, dealt)
                if not share:
                    lead = Evidence.of(tests).lead
                step = tests.get("robust.separation")
                found = (step.estimate, step.high < 0) if step else (np.nan, False)
                rows.append((day, share, verdict.name, 0.0 - share * lead, *found))
            advance(number / len(dates))
    return pd.DataFrame(rows, columns=["day", "share", "verdict", "planted", "found", "step_found"])


def power_by_share(trials: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for share, own in trials.groupby("share"):
        weaker, either = (
            int(own["verdict"].isin(names).sum()) for names in (["weaker"], AT_THE_EVENT)
        )
        low, high = rate_interval(weaker, len(own))
        rows.append(
            {"share": share}
            | own[["planted", "found"]].mean().to_dict()
            | {"step_power": own["step_found"].mean(), "power": weaker / len(own)}
            | {"low": low, "high": high, "either": either / len(own)}
            | {"either_low": rate_interval(either, len(own))[0]}
        )
    return pd.DataFrame(rows)


def q80(power: pd.DataFrame) -> float | None:
    """The smallest share from which on the verdict is `weaker` at four dates in five."""
    holds = power["power"][::-1].cummin() >= POWER
    return float(power["share"][holds].min()) if holds.any() else None
