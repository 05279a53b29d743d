"""Who is talking, and about whom: the step under each guard."""

import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.guards import WITHOUT_AUTHOR, WITHOUT_NAME
from gnorms.report.norms.report_data import ReportData
from gnorms.report.table import Content, Table, format_cell

_TITLES = {
    "separation_authors_capped": "With a cap on each account's weight",
    WITHOUT_AUTHOR: "Without busy account ",
    "separation_same_authors": "Among authors who write on both sides",
    WITHOUT_NAME: "Without posts that mention name ",
    "separation_steady_words": "Without texts whose words doubled or halved",
}


def guards(report: ReportData) -> Content:
    found = report.aggregates["guards"]
    if found.empty:
        raise UnsupportedError("There are too few posts on one side of the event.")
    found = pd.concat(
        found[found["guard"].str.startswith(prefix)] for prefix in _TITLES
    ).reset_index(drop=True)
    shown = pd.DataFrame(
        {
            "Sample": found["guard"].map(_title),
            "Left out before": found["left_out_before"].map("{:.0%}".format),
            "Left out after": found["left_out_after"].map("{:.0%}".format),
            "Change": found["estimate"],
            "95% interval": [
                f"{format_cell(row.low)} to {format_cell(row.high)}" for row in found.itertuples()
            ],
            "Step is gone": found["removes_step"].map({True: "yes", False: ""}),
        }
    )
    note = (
        "A norm is broad, so its step should survive each of these. If under half of it is left, "
        "the verdict is withheld. The row for authors on both sides only informs, as does a name "
        "that is in most texts on both sides. The accounts, names and words "
        "are listed in the study's private/guards.csv."
    )
    return Content(found, note, shown)


def subjects_table(subjects: pd.DataFrame) -> Table:
    """Names people, so it belongs under `private/`."""
    rise = (subjects["share_after"] - subjects["share_before"]).abs().round(9)
    order = ["event", "subgroup", "side", "measure", "rise", "subject"]
    data = subjects.assign(rise=-rise).sort_values(order, na_position="first")
    data = data.drop(columns=["series", "rise"]).rename(columns={"measure": "guard"})
    return Table("guards", "What each guard leaves out", Content(data))


def _title(guard: str) -> str:
    prefix = guard.rstrip("0123456789")
    return _TITLES[prefix] + guard.removeprefix(prefix)
