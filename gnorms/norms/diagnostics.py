"""What could undermine the verdict: other dates, other choices, and the parts of the corpus."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.analysis import analyse_robust, verdict_for
from gnorms.norms.robust import fit_step, step_estimate
from gnorms.norms.series import MIN_PERIODS, Layout, build_series, periods_each_side, rows_of
from gnorms.results import Estimate
from gnorms.stats.inference import critical_value, holm

_BIN_DAYS = 28
_SHORT_WINDOW_DAYS = 91


def diagnose(measures: pd.DataFrame, layout: Layout) -> dict[str, pd.DataFrame]:
    """For one event. Each is empty where the data cannot give it."""
    whole = measures[measures["subgroup"].isna()]
    return {
        "event_study": event_study(whole, layout),
        "false_dates": false_dates(whole, layout),
        "specifications": specification_curve(whole, layout),
        "by_topic": by_topic(whole, layout),
        "by_subgroup": by_subgroup(measures, layout),
    }


def event_study(measures: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """Separation in bins of four weeks, against its mean before the event."""
    series = build_series(rows_of(measures, "separation"), layout)
    try:
        step = fit_step(series, layout)
    except UnsupportedError:
        return pd.DataFrame()
    bins = series.assign(
        total=series["value"] * series["weight"], day=series.index * layout.period_days
    )
    bins = bins.groupby(bins["day"] // _BIN_DAYS).agg(
        {"total": "sum", "weight": "sum", "day": "mean"}
    )
    before = bins[bins.index < 0].sum()
    change = bins["total"] / bins["weight"] - before["total"] / before["weight"]
    # A bin before the event is part of the mean that it is compared with.
    spread = 1 / bins["weight"] + np.where(bins.index < 0, -1, 1) / before["weight"]
    margin = critical_value(step.df) * np.sqrt(step.long_run_variance * spread.clip(lower=0))
    days = [layout.window.day(day) for day in bins["day"]]
    return pd.DataFrame(
        {"day": days, "estimate": change, "low": change - margin, "high": change + margin}
    ).reset_index(drop=True)


def false_dates(measures: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """The verdict with the event moved by whole weeks, keeping eight weeks on each side."""
    window, rows = layout.window, []
    measures = measures[(measures["measure"] == "separation") & measures["model"].isna()]
    per_week = measures["grain"].map({"day": 7, "week": 1, "all": 0})
    weekly = replace(layout, grain="week")
    for weeks in range(weekly.first + MIN_PERIODS, weekly.first + weekly.periods - MIN_PERIODS + 1):
        moved = replace(layout, window=replace(window, event=window.day(7 * weeks)))
        verdict, estimates = verdict_for(
            measures.assign(position=measures["position"] - weeks * per_week), moved
        )
        if step := estimates.get("robust.separation"):
            rows.append(
                {"day": moved.window.event, "is_event": weeks == 0, "verdict": verdict.name}
                | _numbers(step)
            )
    return pd.DataFrame(rows)


def specification_curve(measures: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    rows = []
    for model, other, weighted, trend in product(
        [None, *sorted(measures["model"].dropna().unique())],
        _other_layouts(measures, layout),
        (True, False),
        (False, True),
    ):
        series = build_series(rows_of(measures, "separation", model), other)
        series = series[
            (series.index >= other.first) & (series.index < other.first + other.periods)
        ]
        if periods_each_side(series) < MIN_PERIODS:
            continue
        with suppress(UnsupportedError):
            step = step_estimate(
                "", series if weighted else series.assign(weight=1.0), other, trend
            )
            choices = {
                "model": model or "selected",
                "period": other.grain,
                "comparison": other.comparison,
                "window_days": other.window.days,
                "weighted": weighted,
                "trend": trend,
                "is_main": (model, other, weighted, trend) == (None, layout, True, False),
            }
            rows.append(choices | _numbers(step))
    return pd.DataFrame(sorted(rows, key=lambda row: row["estimate"]))


def _other_layouts(measures: pd.DataFrame, layout: Layout) -> Iterator[Layout]:
    window = layout.window
    short = replace(
        window,
        first_day=max(window.first_day, window.day(-_SHORT_WINDOW_DAYS)),
        last_day=min(window.last_day, window.day(_SHORT_WINDOW_DAYS - 1)),
    )
    comparisons = sorted({"none", *measures["side"]} - {"event"})
    # Where days are too thin for the verdict, they are no reasonable choice either.
    for dates, grain, comparison in product(
        dict.fromkeys([window, short]), sorted({"week", layout.grain}), comparisons
    ):
        yield Layout(dates, grain, comparison)


def by_topic(measures: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    weekly, rows = replace(layout, grain="week"), []
    separation, topical = (
        measures[measures["topic"].notna() & (measures["measure"] == name)]
        for name in ("separation", "share")
    )
    own = topical[topical["side"] == "event"]
    totals = own.groupby(own["position"] >= 0)["texts"].sum()
    for topic, part in topical.groupby("topic"):
        event = part[part["side"] == "event"]
        shares = (event.groupby(event["position"] >= 0)["texts"].sum() / totals).fillna(0)
        row = {
            "topic": int(topic),
            "posts": round(part["texts"].sum()),
            "she_share": np.average(part["value"], weights=part["texts"]),
            "share_before": shares.get(False, 0.0),
            "share_after": shares.get(True, 0.0),
        }
        series = build_series(separation[separation["topic"] == topic], weekly)
        if periods_each_side(series) >= MIN_PERIODS:
            with suppress(UnsupportedError):
                row |= _numbers(step_estimate("", series, weekly))
        rows.append(row)
    return _with_adjusted_p(rows)


def by_subgroup(measures: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """The whole verdict again, for each value of the `by` column."""
    rows = []
    for subgroup, part in measures.groupby("subgroup"):
        analysis = analyse_robust(part, layout.window, layout.comparison == "group")
        whole = rows_of(part, "share").query("grain == 'all'")
        row = {
            "value": subgroup,
            "posts": round(whole["texts"].sum()),
            "verdict": analysis.verdict.name,
            "summary": analysis.verdict.sentence,
            "period": analysis.layout.grain,
            "comparison": analysis.layout.comparison,
        }
        step = analysis.estimates.get("robust.separation")
        rows.append(row | (_numbers(step) if step else {}))
    return _with_adjusted_p(rows)


_NUMBERS = ("estimate", "se", "low", "high", "p", "smallest_detectable")


def _numbers(step: Estimate) -> dict[str, float]:
    return {name: getattr(step, name) for name in _NUMBERS}


def _with_adjusted_p(rows: list[dict[str, object]]) -> pd.DataFrame:
    if not rows:
        return pd.DataFrame()
    frame = pd.DataFrame([row | {name: row.get(name, np.nan) for name in _NUMBERS} for row in rows])
    return frame.assign(p_adjusted=holm(frame["p"].to_numpy(float)))
