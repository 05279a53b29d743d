"""What `gnorms validate` says of a bias study."""

from pathlib import Path

from gnorms.bias.validation import PLANTED_WORDS, Validation
from gnorms.bias.verdict import FOUND
from gnorms.report.table import Content
from gnorms.report.validation import Validated, power_chart, write_validation
from gnorms.stats.inference import POWER


def report_validation(validation: Validation, folder: Path) -> Validated:
    shuffles, power = validation.shuffles, validation.power
    found = power.loc[(power["power"] >= POWER) & (power["planted"] > 0), "planted"]
    lines = [
        f"Shuffled genders: {(shuffles['verdict'] == FOUND).sum()} of {len(shuffles)} runs gave a "
        "false "
        "verdict, with the matching and the models redone. Their mean AUC is "
        f"{shuffles['auc'].mean():.3f}.",
        "Planted words: the smallest share of replies that was found four times in five is "
        f"{found.min():.0%}."
        if len(found)
        else "Planted words: no share of replies was found four times in five.",
    ]
    columns = {"planted": "Planted", "runs": "Runs", "gap": "Mean gap", "power": "Difference found"}
    note = (
        "After a shuffle, that share of the replies to one group starts with one of "
        f"{PLANTED_WORDS} new words."
    )
    table = Content(power, note, power[list(columns)].rename(columns=columns))
    chart = power_chart(
        power,
        power["planted"],
        "Share of replies with a planted word",
        {"power": "Difference found"},
    )
    curve = (
        chart,
        "New words are easier to find than a shift among common ones, so the curve is a best case.",
    )
    return write_validation(folder, lines, validation.problems, shuffles, table, curve)
