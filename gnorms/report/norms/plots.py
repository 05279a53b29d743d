"""The report's plots."""

import altair as alt
import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.report.figure import COLOURS, Chart, colour, date_axis, dated, event_line
from gnorms.report.norms.report_data import ReportData

SIDE_NAMES = {
    "event": "Reached by the event",
    "earlier_year": "Same dates, earlier year",
    "group": "Comparison group",
}
NO_PAPER_MODEL = "There were too few posts before the event to train the paper's model."


def _separation(report: ReportData) -> tuple[Chart, str]:
    return sides_over_time(report, "separation", "Separation (AUC)")


def sides_over_time(report: ReportData, measure: str, title: str) -> tuple[Chart, str]:
    layout, series = report.layout, report.series(measure)
    if series.empty:
        raise UnsupportedError("No period has posts about both genders.")
    points = pd.concat(
        series.assign(side=SIDE_NAMES[side], y=series[side], after=series.index >= 0)
        for side in layout.sides
    )[["day", "side", "y", "weight", "after"]]
    means = (
        points.groupby(["side", "after"], sort=False)
        .apply(lambda rows: np.average(rows["y"], weights=rows["weight"]))
        .rename("y")
        .reset_index()
    )
    lines = "weighted means"
    if levels := report.robust.levels.get(measure):  # the test's own, which the verdict quotes
        fitted = [levels.before, levels.after, levels.comparison_before, levels.comparison_after]
        means["y"] = fitted[: len(means)]
        lines = "fitted levels"
    window = layout.window
    means["day"] = means["after"].map({True: window.event, False: series["day"].min()})
    means["end"] = means["after"].map({True: window.last_day, False: window.event})
    y = alt.Y("y:Q", title=title, scale=alt.Scale(zero=False))
    sides = colour("side", [SIDE_NAMES[side] for side in layout.sides])
    size = alt.Size("weight:Q", legend=None, scale=alt.Scale(range=[6, 90]))
    dots = dated(points, "day").mark_circle(opacity=0.45).encode(date_axis(), y, sides, size)
    steps = (
        dated(means, "day", "end")
        .mark_rule(strokeWidth=3)
        .encode(date_axis(), y, sides, x2="end:T")
    )
    note = (
        f"Each dot is a {layout.grain}, sized by its precision. Lines are the {lines} "
        "before and after the event."
    )
    return dots + steps + event_line(window.event), note


def _hashtag_volume(report: ReportData) -> tuple[Chart, str]:
    volume = report.aggregates["hashtag_volume"]
    if volume.empty:
        raise UnsupportedError("The study names no event hashtags. Set `hashtags` in study.toml.")
    names = {"hashtag": "Hashtag", "hashtag_or_word": "Hashtag or plain word"}
    y = alt.Y("value:Q", title="Share of original posts", axis=alt.Axis(format="~%"))
    return _daily_lines(report, volume, names, y), "Shaded days are collection gaps."


def _turnover(report: ReportData) -> tuple[Chart, str]:
    turnover = report.aggregates["turnover"]
    if turnover.empty:
        raise UnsupportedError("The corpus names no authors.")
    names = {"entry_rate": "Entry", "exit_rate": "Exit"}
    rates = turnover[list(names)]
    standardised = turnover.assign(**((rates - rates.mean()) / rates.std().replace(0, 1)))
    note = (
        "Authors' first and last posts in the sample, over the day's posts. Entries peak at the "
        "start and exits at the end because nothing is seen beyond them. Shaded days are "
        "collection gaps."
    )
    return _daily_lines(
        report, standardised, names, alt.Y("value:Q", title="Standardised rate")
    ), note


def _follow_norms(report: ReportData) -> tuple[Chart, str]:
    days = report.aggregates["days"]
    days = days[days["event_year"] & (days["pair"] == "gender")]
    if days.empty:
        raise UnsupportedError(NO_PAPER_MODEL)
    # Wilson's interval, which stays honest on a day with few posts.
    n, share, z = days["n"], days["follow_norms"], 1.96
    centre = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = (
        z * np.sqrt((share * (1 - share)).clip(lower=0) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    )
    frame = _every_day(
        days.assign(low=centre - margin, high=centre + margin)[
            ["day", "follow_norms", "low", "high"]
        ]
    )
    base = dated(frame, "day").encode(date_axis())
    y = alt.Y("low:Q", title="Follow Norms", scale=alt.Scale(zero=False, nice=False))
    band = base.mark_area(opacity=0.2, color=COLOURS[0]).encode(y, y2="high:Q")
    line = base.mark_line(strokeWidth=1.2, color=COLOURS[0]).encode(y="follow_norms:Q")
    note = "The share of each day's posts that the paper's model gets right, with its 95% interval."
    return _with_gaps(report, band + line), note


def _daily_lines(report: ReportData, frame: pd.DataFrame, names: dict[str, str], y: alt.Y) -> Chart:
    long = _every_day(frame).rename(columns=names).melt("day", list(names.values()), "series")
    lines = (
        dated(long, "day")
        .mark_line(strokeWidth=1.3)
        .encode(date_axis(), y, colour("series", list(names.values())))
    )
    return _with_gaps(report, lines)


def _every_day(frame: pd.DataFrame) -> pd.DataFrame:
    """Missing days as empty rows, which break a line."""
    return frame.set_index("day").sort_index().asfreq("D").reset_index()


def _with_gaps(report: ReportData, chart: Chart) -> Chart:
    window = report.window
    days = report.gaps["utc_day"]
    days = days[days >= pd.Timestamp(window.first_day)]
    gaps = dated(pd.DataFrame({"day": days, "end": days + pd.Timedelta(days=1)}), "day", "end")
    shading = gaps.mark_rect(color="#d5d9df").encode(date_axis(), x2="end:T")
    return shading + chart + event_line(window.event)


PLOTS = [
    ("separation", "Separation over time", _separation),
    ("figure_2", "Figure 2. The event's hashtags", _hashtag_volume),
    ("figure_B1", "Figure B1. Follow Norms over time", _follow_norms),
    ("figure_B2", "Figure B2. Entry and exit rates", _turnover),
]
