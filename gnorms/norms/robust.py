"""The robust profile's estimates."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.series import Layout, build_series, periods_each_side
from gnorms.results import Estimate
from gnorms.stats.cosine import cosine_count, cosine_step
from gnorms.stats.inference import t_estimate

_FEWEST_PERIODS = 3


@dataclass(frozen=True)
class StepTest:
    measure: str
    trend: bool = False
    scorer: str = "robust"
    side: str | None = None  # one side's own step, in place of the difference


STEP_TESTS = {
    "robust.separation": StepTest("separation"),
    "robust.separation_trend": StepTest("separation", trend=True),
    "robust.level": StepTest("level"),
    "robust.share": StepTest("share"),
    "robust.separation_event_side": StepTest("separation", side="event"),
    "robust.separation_comparison_side": StepTest("separation", side="comparison"),
}


def run_test(name: str, cells: pd.DataFrame, layout: Layout) -> Estimate:
    test = STEP_TESTS[name]
    series = build_series(cells[cells["profile"] == test.scorer], layout, test.measure)
    if test.side:
        if layout.comparison == "none":
            raise UnsupportedError("There is no comparison, so robust.separation is the only step.")
        side = layout.comparison if test.side == "comparison" else test.side
        series = series.assign(
            value=series[side], weight=series[f"{side}_weight"], event=series[side]
        )
    return step_estimate(name, series, layout, test.trend)


def step_estimate(
    name: str, series: pd.DataFrame, layout: Layout, trend: bool = False, at: int = 0
) -> Estimate:
    """The step in a series from position `at`, which is the event's unless it is a false date."""
    if periods_each_side(series.set_axis(series.index - at)) < _FEWEST_PERIODS:
        raise UnsupportedError(f"Too few {layout.grain}s with posts on one side of the event.")
    step = cosine_step(
        series["value"].to_numpy(float),
        series.index.to_numpy(int) - layout.first,
        series["weight"].to_numpy(float),
        periods=layout.periods,
        event=at - layout.first,
        cosines=cosine_count(layout.window.days),
        trend=trend,
    )
    if not step.se > 1e-12:
        raise UnsupportedError("The series does not vary, so its error cannot be estimated.")
    before = series[series.index < at]
    mean_before = np.average(before["event"], weights=before["event_weight"])
    return t_estimate(name, step.estimate, step.se, step.df, len(series), mean_before)
