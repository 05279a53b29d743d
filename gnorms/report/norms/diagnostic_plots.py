"""Plots of the second finding, and of what could undermine the verdict."""

import altair as alt
import pandas as pd

from gnorms.norms.verdict import AT_THE_EVENT
from gnorms.report.figure import COLOURS, Chart, colour, date_axis, dated, event_line
from gnorms.report.norms.diagnostic_tables import (
    describe_false_dates,
    describe_specifications,
    present,
)
from gnorms.report.norms.plots import sides_over_time
from gnorms.report.norms.report_data import ReportData

_CHANGE_TITLE = "Change in separation (AUC)"
_CHANGE = alt.Y("estimate:Q", title=_CHANGE_TITLE)


def _adherence(report: ReportData) -> tuple[Chart, str]:
    return sides_over_time(report, "adherence", "Adherence (AUC)")


def _vocabulary_drift(report: ReportData) -> tuple[Chart, str]:
    chart, _ = sides_over_time(report, "new_words", "Share of words that are new")
    note = (
        "Words that the adherence model did not see in training. A steady rise is drift, which the "
        "trend allows for. A jump at the event means new words or a new subject, and lowers "
        "adherence."
    )
    return chart, note


def _event_study(report: ReportData) -> tuple[Chart, str]:
    bins = present(report, "event_study")
    note = (
        "Separation, less any comparison, in bins of four weeks, against its mean before the "
        "event, with 95% intervals."
    )
    if slope := report.estimates.get("robust.pre_trend"):
        reading = "a clear trend" if slope.significant else "no clear trend"
        note += (
            f" Before the event there is {reading}: {slope.estimate:+.4f} in 30 days (p = "
            f"{slope.p:.3f})."
        )
    chart = _intervals(dated(bins, "day").encode(date_axis(), color=alt.value(COLOURS[0])))
    return chart + event_line(report.window.event), note


def _false_dates(report: ReportData) -> tuple[Chart, str]:
    dates = present(report, "false_dates")
    kinds = ["Other verdicts", "Weaker or stronger"]
    marked = dates.assign(
        kind=dates["verdict"].isin(AT_THE_EVENT).map(dict(zip([False, True], kinds, strict=True)))
    )
    chart = _intervals(dated(marked, "day").encode(date_axis(), colour("kind", kinds)))
    return chart + event_line(report.window.event), describe_false_dates(dates)


def _specifications(report: ReportData) -> tuple[Chart, str]:
    curve = present(report, "specifications")
    kinds = ["A plain step", "Beside a trend", "The verdict's"]
    kind = curve["trend"].map({False: kinds[0], True: kinds[1]}).mask(curve["is_main"], kinds[2])
    ranked = curve.assign(rank=range(1, len(curve) + 1), kind=kind)
    x = alt.X(
        "rank:Q",
        title="Specifications, in order of estimate",
        axis=alt.Axis(grid=False),
        scale=alt.Scale(nice=False, padding=8),
    )
    return _intervals(alt.Chart(ranked).encode(x, colour("kind", kinds))), describe_specifications(
        curve
    )


def _intervals(base: alt.Chart) -> alt.LayerChart:
    zero = alt.Chart(pd.DataFrame({"estimate": [0]})).mark_rule(color="#566070").encode(_CHANGE)
    spans = base.mark_rule(opacity=0.6).encode(alt.Y("low:Q", title=_CHANGE_TITLE), y2="high:Q")
    return zero + spans + base.mark_circle(size=45, opacity=1).encode(_CHANGE)


PLOTS = [
    ("adherence", "Adherence over time", _adherence),
    ("vocabulary_drift", "Vocabulary drift", _vocabulary_drift),
    ("event_study", "Was it changing before the event?", _event_study),
    ("false_dates", "Would any date have done?", _false_dates),
    ("specifications", "Would other reasonable choices agree?", _specifications),
]
