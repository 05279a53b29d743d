"""What the monitor writes."""

from functools import partial
from pathlib import Path

import altair as alt
import pandas as pd

from gnorms.files import replacing, write_json
from gnorms.norms.monitor import Watch
from gnorms.report.edition import json_rows
from gnorms.report.figure import COLOURS, Chart, Figure, date_axis, dated
from gnorms.report.rendering import render
from gnorms.store.publish import require_ours


def write_monitor(folder: Path, status: str, summary: str, watch: Watch | None) -> None:
    require_ours(folder, "monitor.json")
    weeks = json_rows(watch.weeks.astype({"day": str})) if watch else []
    details = {"start": watch.start, "boundary": watch.boundary} if watch else {}
    write_json(
        folder / "monitor.json", {"status": status, "summary": summary, **details, "weeks": weeks}
    )
    figures = _figures(watch) if watch else []
    with replacing(folder / "monitor.html") as path:
        path.write_text(
            render("monitor.html", status=status, summary=summary, figures=figures), "utf-8"
        )


def _figures(watch: Watch) -> list[Figure]:
    def line(column: str, title: str, form: str = "~g") -> alt.Chart:
        y = alt.Y(
            f"{column}:Q", title=title, scale=alt.Scale(zero=False), axis=alt.Axis(format=form)
        )
        weeks = dated(watch.weeks[["day", column]], "day")
        return weeks.mark_line(point=True, color=COLOURS[0]).encode(date_axis(), y)

    limits = alt.Chart(pd.DataFrame({"z": [-watch.boundary, watch.boundary]})).mark_rule(
        strokeDash=[4, 4]
    )
    drawn: dict[str, tuple[Chart, str]] = {
        "Distance from the baseline": (
            line("z", "Standard errors") + limits.encode(y="z:Q"),
            "The mean of the weeks so far, less the baseline's. Crossing a dashed line raises "
            "the alarm.",
        ),
        "Separation by week": (
            line("auc", "AUC"),
            f"The weeks before {watch.start} are the baseline.",
        ),
        "Vocabulary drift": (line("new_words", "Words new to the model", "~%"), ""),
    }
    return [
        Figure.attempt(f"figure_{n}", title, partial(drawn.__getitem__, title))
        for n, title in enumerate(drawn)
    ]
