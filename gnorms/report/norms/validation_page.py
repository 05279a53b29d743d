"""What `gnorms validate` says of a norms study."""

from pathlib import Path

import pandas as pd

from gnorms.norms.validation import Validation
from gnorms.norms.verdict import AT_THE_EVENT
from gnorms.norms.yardstick import q80
from gnorms.report.figure import Chart
from gnorms.report.table import Content, Table
from gnorms.report.validation import Validated, power_chart, write_validation

_COLUMNS = {
    "share": "Share removed",
    "planted": "Planted",
    "found": "Mean found",
    "step_power": "Significant fall",
    "power": "Called weaker",
}


def report_validation(validation: Validation, folder: Path) -> Validated:
    shuffles, power = validation.shuffles, validation.power
    untouched = validation.trials.query("share == 0")
    false = untouched.loc[untouched["verdict"].isin(AT_THE_EVENT), "day"]
    lines = [
        f"Shuffled labels: {validation.false_verdicts} of {len(shuffles)} runs gave a false "
        f"verdict, with the model refitted. Their mean AUC is {shuffles['auc'].mean():.3f}.",
        f"False dates: {len(false)} of {len(untouched)} were called weaker or stronger"
        + (f" ({', '.join(map(str, false))})." if len(false) else "."),
        f"Planted falls: {_smallest_found(power)}",
    ]
    note = f"Changes in AUC, and shares of the {len(untouched)} false dates."
    table = Content(power, note, power[list(_COLUMNS)].rename(columns=_COLUMNS))
    curve = _power_curve(power)
    validated = write_validation(folder, lines, validation.problems, shuffles, table, curve)
    Table("false_dates", "Each false date", Content(validation.trials)).write(folder)
    return validated


def _smallest_found(power: pd.DataFrame) -> str:
    if (share := q80(power)) is None:
        return "none was called weaker at four dates in five."
    fall = -power.loc[power["share"] == share, "planted"].item()
    return (
        f"the smallest that was called weaker at four dates in five is {share:.0%} of the "
        f"model's lead on chance, or {fall:.3f} AUC."
    )


def _power_curve(power: pd.DataFrame) -> tuple[Chart, str]:
    names = {"power": "The verdict is weaker", "step_power": "The plain step is significant"}
    note = (
        "At each false date, the pronouns of a share of the later texts are dealt at random, which "
        "removes that share of the model's lead on chance. Neighbouring dates overlap, so the band "
        "is too narrow."
    )
    return power_chart(power, power["share"], "Share of the lead removed", names), note
