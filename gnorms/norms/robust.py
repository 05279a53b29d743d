"""The one estimator of the robust profile: the step at the event, in any measure."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.series import Layout, build_series, periods_each_side, rows_of, within_topics
from gnorms.results import Estimate
from gnorms.stats.cosine import Step, cosine_count, cosine_step, cosine_test
from gnorms.stats.independent import independent_step
from gnorms.stats.inference import t_estimate

_FEWEST_PERIODS = 3
_FEWEST_FOR_SLOPE = 8


@dataclass(frozen=True)
class StepTest:
    measure: str = "separation"
    trend: bool = False
    side: str | None = None  # one side's own step, in place of the difference
    within_topics: bool = False
    independent: bool = False  # ordinary errors, in place of the cosine test's
    slope_before: bool = False  # the change in 30 days before the event, in place of a step


STEP_TESTS = {
    "robust.separation": StepTest(),
    "robust.separation_trend": StepTest(trend=True),
    "robust.separation_trend_independent": StepTest(trend=True, independent=True),
    "robust.separation_within_topics": StepTest(within_topics=True),
    # Drift lowers adherence too, so it is always estimated beside a trend.
    "robust.adherence": StepTest("adherence", trend=True),
    "robust.adherence_within_topics": StepTest("adherence", trend=True, within_topics=True),
    "robust.level": StepTest("level"),
    "robust.share": StepTest("share"),
    "robust.separation_event_side": StepTest(side="event"),
    "robust.separation_comparison_side": StepTest(side="comparison"),
    "robust.pre_trend": StepTest(slope_before=True),
    "robust.length_filter": StepTest("right_length"),
}


def tests_for(measures: pd.DataFrame) -> dict[str, StepTest]:
    """Those listed above, and a plain step for any measure that none of them tests."""
    others = sorted({*measures["measure"].unique()} - {one.measure for one in STEP_TESTS.values()})
    return STEP_TESTS | {f"robust.{measure}": StepTest(measure) for measure in others}


def run_test(name: str, test: StepTest, measures: pd.DataFrame, layout: Layout) -> Estimate:
    rows = rows_of(measures, test.measure)
    if rows.empty and test.measure in ("adherence", "right_length"):
        raise UnsupportedError("It needs posts about both genders, and not only their scores.")
    if test.within_topics:  # a day holds too few posts on each topic
        rows, layout = within_topics(measures, test.measure), replace(layout, grain="week")
    series = build_series(rows, layout)
    if test.side:
        if layout.comparison == "none":
            raise UnsupportedError("There is no comparison, so robust.separation is the only step.")
        side = layout.comparison if test.side == "comparison" else test.side
        series = series.assign(
            value=series[side], weight=series[f"{side}_weight"], event=series[side]
        )
    if test.independent:
        _require_both_sides(series, layout)
        values, weights = (series[column].to_numpy(float) for column in ("value", "weight"))
        return _as_estimate(
            name, independent_step(values, series.index.to_numpy(int), weights), series
        )
    if test.slope_before:
        series = series[series.index < 0]
        return _as_estimate(name, _slope(series, layout), series)
    return step_estimate(name, series, layout, test.trend)


def step_estimate(name: str, series: pd.DataFrame, layout: Layout, trend: bool = False) -> Estimate:
    return _as_estimate(name, fit_step(series, layout, trend), series)


def _require_both_sides(series: pd.DataFrame, layout: Layout) -> None:
    if periods_each_side(series) < _FEWEST_PERIODS:
        raise UnsupportedError(f"Too few {layout.grain}s with posts on one side of the event.")


def fit_step(series: pd.DataFrame, layout: Layout, trend: bool = False) -> Step:
    _require_both_sides(series, layout)
    return cosine_step(
        series["value"].to_numpy(float),
        series.index.to_numpy(int) - layout.first,
        series["weight"].to_numpy(float),
        periods=layout.periods,
        event=-layout.first,
        cosines=cosine_count(layout.window.days),
        trend=trend,
    )


def _slope(before: pd.DataFrame, layout: Layout) -> Step:
    if len(before) < _FEWEST_FOR_SLOPE:
        raise UnsupportedError(f"Too few {layout.grain}s with posts before the event.")
    positions = before.index.to_numpy(int) - layout.first
    return cosine_test(
        before["value"].to_numpy(float),
        [positions * layout.period_days / 30],
        (positions + 0.5) / -layout.first,
        before["weight"].to_numpy(float),
        cosine_count(layout.window.days_before),
    )


def _as_estimate(name: str, step: Step, series: pd.DataFrame) -> Estimate:
    if not step.se > 1e-12:
        raise UnsupportedError("The series does not vary, so its error cannot be estimated.")
    before = series[series.index < 0]
    mean_before = np.average(before["event"], weights=before["event_weight"])
    return t_estimate(name, step.estimate, step.se, step.df, len(series), mean_before)
