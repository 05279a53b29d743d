"""What `gnorms validate` says of a norms study."""

from pathlib import Path

import pandas as pd

from gnorms.norms.validation import Validation
from gnorms.report.figure import Chart
from gnorms.report.norms.diagnostic_tables import describe_false_dates
from gnorms.report.table import Content
from gnorms.report.validation import Validated, power_chart, write_validation
from gnorms.stats.inference import POWER


def report_validation(validation: Validation, folder: Path) -> Validated:
    shuffles, power = validation.shuffles, validation.power
    found = power.loc[power["power"] >= POWER, "planted"]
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
    ]
    columns = {
        "planted": "Planted",
        "found": "Mean found",
        "step_power": "Significant fall",
        "power": "Called weaker",
    }
    note = f"Changes in AUC, and shares of {len(shuffles)} runs at each size."
    table = Content(power, note, power[list(columns)].rename(columns=columns))
    return write_validation(
        folder, lines, validation.problems, shuffles, table, _power_curve(power)
    )


def _power_curve(power: pd.DataFrame) -> tuple[Chart, str]:
    names = {"power": "The verdict is weaker", "step_power": "The plain step is significant"}
    note = (
        "Whole weeks are shuffled, which removes any real change, and the pronouns of some later "
        "posts "
        "are then dealt at random. Slow drifts and real changes become noise, so the curve is a "
        "guide."
    )
    title = "Planted fall in separation (AUC)"
    return power_chart(power, -power["planted"], title, names), note
