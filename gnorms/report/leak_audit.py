"""The table of words that give the gender away, in both studies."""

import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.report.table import Content


def audit_content(
    found: pd.DataFrame, headings: tuple[str, str], labels: tuple[str, str]
) -> Content:
    """`headings` are for the counts under label 1 and label 0, and `labels` name those."""
    if found.empty:
        raise UnsupportedError("No word that ten authors used is clearly commoner with one gender.")
    columns = {
        "word": "Word",
        "predicts": "Predicts",
        "she": headings[0],
        "he": headings[1],
        "ratio": "Times as common",
        "proposed": "Mask proposed",
    } | ({"neighbours": "Used alike"} if found["neighbours"].any() else {})
    note = (
        "The surest predictors left in the masked text. Masks are proposed for the "
        f"{found['proposed'].sum()} that are surely four times as common with one gender. Accept "
        "one in the study's `masks.txt` if it only names a person or their sex; a word that "
        "describes them is the finding."
    )
    shown = found.assign(predicts=found["predicts"].map({"she": labels[0], "he": labels[1]}))
    return Content(
        found, note, shown[list(columns)].rename(columns=columns), list(found["authors"])
    )
