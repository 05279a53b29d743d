"""The table of what became of every record."""

import pandas as pd

from gnorms.report.table import Content


def flow_content(counts: pd.DataFrame, headings: dict[str, str], more: str = "") -> Content:
    counts = pd.concat([counts.sum().to_frame("read").T, counts])
    counts["all"] = counts.sum(axis=1)
    headings = headings | {"read": "Read", "all": "All"}
    shown = counts.rename(index=headings, columns=headings).reset_index(names="Records")
    note = f"Each record is counted once, under the first reason that applies. {more}".strip()
    return Content(counts.reset_index(names="outcome"), note, shown)
