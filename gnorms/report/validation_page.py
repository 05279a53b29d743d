"""What `gnorms validate` prints and writes."""

from dataclasses import dataclass
from pathlib import Path

import altair as alt
import pandas as pd

from gnorms.errors import InputError
from gnorms.norms.validation import Validation
from gnorms.report.diagnostic_tables import describe_false_dates
from gnorms.report.figure import COLOURS, Chart, Figure, colour
from gnorms.report.rendering import render
from gnorms.report.table import Content, Table

_POWER = 0.8


@dataclass(frozen=True)
class Validated:
    passed: bool
    lines: list[str]
    shuffles: pd.DataFrame
    power: pd.DataFrame
    report: Path


def write_validation(validation: Validation, folder: Path) -> Validated:
    report = folder / "validation.html"
    if folder.exists() and not report.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(
            f"{folder} is where validation goes, but gnorms did not make it. Move it away."
        )
    shuffles, power = validation.shuffles, validation.power
    found = power.loc[power["power"] >= _POWER, "planted"]
    lines = [
        f"Shuffled labels: {validation.false_verdicts} of {len(shuffles)} runs gave a false "
        "verdict, "
        f"with the models refitted. Their mean AUC is {shuffles['auc'].mean():.3f}.",
        f"Shuffled weeks: {power['either'].iloc[0]:.0%} of runs gave a false verdict.",
        f"False dates: {describe_false_dates(validation.false_dates)}",
        "Planted effects: the smallest fall that was called weaker four times in five is "
        f"{-found.max():.3f} AUC."
        if len(found)
        else "Planted effects: no fall was called weaker four times in five.",
        *validation.problems,
    ]
    columns = {
        "planted": "Planted",
        "found": "Mean found",
        "step_power": "Significant fall",
        "power": "Called weaker",
    }
    note = f"Changes in AUC, and shares of {len(shuffles)} runs at each size."
    table = Table(
        "power",
        "Planted and found",
        Content(power, note, power[list(columns)].rename(columns=columns)),
    )
    figure = Figure.attempt("power", "Power curve", lambda: _power_curve(power))
    folder.mkdir(exist_ok=True)
    passed = not validation.problems
    report.write_text(
        render("validation.html", lines=lines, passed=passed, table=table, figure=figure), "utf-8"
    )
    for part in (table, figure, Table("shuffles", "Shuffled labels", Content(shuffles))):
        part.write(folder)
    return Validated(passed, lines, shuffles, power, report)


def _power_curve(power: pd.DataFrame) -> tuple[Chart, str]:
    names = {"power": "The verdict is weaker", "step_power": "The plain step is significant"}
    frame = power.assign(fall=-power["planted"])
    x = alt.X("fall:Q", title="Planted fall in separation (AUC)")
    band = (
        alt.Chart(frame)
        .mark_area(opacity=0.15, color=COLOURS[0])
        .encode(x, alt.Y("low:Q", title="Share of runs"), y2="high:Q")
    )
    long = frame.rename(columns=names).melt("fall", list(names.values()), "outcome")
    lines = (
        alt.Chart(long)
        .mark_line(point=True)
        .encode(x, alt.Y("value:Q", title="Share of runs"), colour("outcome", list(names.values())))
    )
    note = (
        "Whole weeks are shuffled, which removes any real change, and the pronouns of some later "
        "posts "
        "are then dealt at random. Slow drifts and real changes become noise, so the curve is a "
        "guide."
    )
    return band + lines, note
