"""The paper's tables that show words or posts."""

import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.report.norms.report_data import ReportData
from gnorms.report.table import Content, Table

EXAMPLES_TITLE = "Table 2. Examples of input posts"
_CHANGES_SHOWN = 50


def examples_table(examples: pd.DataFrame) -> Table:
    """Holds single posts, so it belongs under `private/`."""
    names = {0: "he", 1: "she"}
    data = examples.assign(
        label=examples["label"].map(names), predicted=examples["predicted"].map(names)
    )
    note = (
        "Up to five test posts for each true and predicted pronoun, as the masked model reads them."
    )
    return Table("table_2", EXAMPLES_TITLE, Content(data, note))


def examples_pointer(report: ReportData) -> Content:
    raise UnsupportedError(
        "It quotes single posts, so it is in the study's private/ folder and not here."
    )


def word_colours(report: ReportData, balanced: bool) -> Content:
    words = report.aggregates["word_colours"]
    words = (
        words[words["balanced"] == balanced]
        .drop(columns="balanced")
        .sort_values(["colour", "word"])
    )
    if words.empty:
        raise UnsupportedError("No word in the test set was used by ten authors.")
    note = (
        "A word's colour is the median score of the test posts that hold it, from 0 (he) to 1 "
        "(she). "
        "Each twentieth of that range shows its five most frequent words, of those that ten "
        "authors used."
    )
    if balanced:
        note += " Posts of the commoner pronoun are dropped at random until the two are equal."
    shown = words[["word", "colour", "posts"]].rename(columns=str.capitalize)
    return Content(words, note, shown, list(words["authors"]))


def word_changes(report: ReportData) -> Content:
    if not report.window.has_earlier_year:
        raise UnsupportedError("The corpus does not cover the same dates a year earlier.")
    words = report.aggregates["word_changes"].sort_values(["fall", "word"], ascending=[False, True])
    if words.empty:
        raise UnsupportedError("No word that ten authors used is in five posts of each year.")
    columns = {
        "word": "Word",
        "fall": "Fall in accuracy",
        "posts_earlier": "Posts in the earlier year",
        "posts_after": "Posts after",
    }
    note = (
        "Accuracy on posts that hold the word, in the earlier year less after the event, for the "
        "ten most frequent words in each step of 0.05. The CSV file goes on past the first "
        f"{_CHANGES_SHOWN}. "
        "This is an illustration, not a test."
    )
    return Content(
        words,
        note,
        words[list(columns)].rename(columns=columns).head(_CHANGES_SHOWN),
        list(words["authors"]),
    )
