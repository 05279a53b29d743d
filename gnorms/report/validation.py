"""What `gnorms validate` writes, whichever the study."""

from dataclasses import dataclass
from pathlib import Path

import altair as alt
import pandas as pd
from markupsafe import Markup

from gnorms.report.figure import COLOURS, Chart, Figure, colour
from gnorms.report.rendering import render
from gnorms.report.table import Content, Table
from gnorms.store.publish import require_ours


@dataclass(frozen=True)
class Validated:
    passed: bool
    lines: list[str]
    shuffles: pd.DataFrame
    power: pd.DataFrame
    report: Path

    def _repr_html_(self) -> str:
        lines = Markup("").join(Markup("<li>{}</li>").format(line) for line in self.lines)
        return f"<ul>{lines}</ul>{self.power.to_html(index=False, float_format='{:.3f}'.format)}"


def write_validation(
    folder: Path,
    lines: list[str],
    problems: list[str],
    shuffles: pd.DataFrame,
    power: Content,
    curve: tuple[Chart, str],
) -> Validated:
    report = folder / "validation.html"
    require_ours(folder, report.name)
    table = Table("power", "Planted and found", power)
    figure = Figure.attempt("power", "Power curve", lambda: curve)
    folder.mkdir(exist_ok=True)
    lines, passed = [*lines, *problems], not problems
    report.write_text(
        render("validation.html", lines=lines, passed=passed, table=table, figure=figure), "utf-8"
    )
    for part in (table, figure, Table("shuffles", "Shuffled labels", Content(shuffles))):
        part.write(folder)
    return Validated(passed, lines, shuffles, power.data, report)


def power_chart(power: pd.DataFrame, sizes: pd.Series, title: str, names: dict[str, str]) -> Chart:
    """A line for each named column, over the band from `low` to `high`."""
    frame, x = power.assign(size=sizes), alt.X("size:Q", title=title)
    band = (
        alt.Chart(frame)
        .mark_area(opacity=0.15, color=COLOURS[0])
        .encode(x, alt.Y("low:Q", title="Share of runs"), y2="high:Q")
    )
    long = frame.rename(columns=names).melt("size", list(names.values()), "outcome")
    lines = (
        alt.Chart(long)
        .mark_line(point=True)
        .encode(x, alt.Y("value:Q", title="Share of runs"), colour("outcome", list(names.values())))
    )
    return band + lines
