"""The paper's tables that describe the corpus."""

import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.counts import PERIODS
from gnorms.report.norms.report_data import ReportData
from gnorms.report.table import Content

_SPLITS = ["train", "validation", "test", "evaluation"]


def sets(report: ReportData) -> Content:
    counts = report.aggregates["sets"]
    counts = counts[counts["pair"] == "gender"].set_index("paper_split")
    columns = {
        "texts": "With one pronoun",
        "right_length": "Of the right length",
        "sampled": "Without repeats",
        "evaluated": "Without hashtags and gaps",
    }
    data = counts[list(columns)].reindex(_SPLITS, fill_value=0).astype("Int64")
    data.loc[["train", "validation"], "evaluated"] = pd.NA
    note = (
        "The earlier year is split 64/16/20, and the event year is the evaluation set."
        if report.window.has_earlier_year
        else "With no earlier year, the first half of the time before the event is split 80/20 for "
        "training and validation, its second half is the test set, and the time after is the "
        "evaluation set."
    )
    return Content(
        data.reset_index(names="set"), note, data.rename(columns=columns).reset_index(names="Set")
    )


def series_sizes(report: ReportData) -> Content:
    counts = report.aggregates["sets"]
    totals = counts[counts["paper_split"] != "evaluation"].groupby("pair").sum(numeric_only=True)
    data = pd.DataFrame(
        {
            "Texts": totals["texts"],
            "Share of the second pronoun": totals["second_pronoun"] / totals["texts"],
            "Of the right length": totals["right_length"],
            "Sampled": totals["sampled"],
        }
    )
    note = (
        "The training, validation and test sets together. The gender series is he/she and the "
        "placebo is I/we, cut to the same size over both years."
    )
    return Content(data.reset_index(names="Series"), note)


def masks(report: ReportData) -> Content:
    data = report.aggregates["mask_counts"]
    columns = {
        "kind": "Kind",
        "masks": "Masks",
        "words_listed": "Words listed",
        "words_found": "Found in training",
        "share_of_tokens": "Share of tokens",
    }
    return Content(
        data,
        "Forms with an ending, such as a genitive, are masked too but not counted.",
        data.rename(columns=columns),
    )


def gaps(report: ReportData) -> Content:
    found = report.gaps
    data = found.assign(
        utc_day=found["utc_day"].dt.date, usual_posts=found["usual_posts"].round().astype(int)
    )
    columns = {
        "utc_day": "UTC date",
        "posts": "Posts",
        "usual_posts": "Usual",
        "declared": "Declared",
    }
    note = f"Days left out of evaluation: {len(found)}."
    if report.settings.detect_gaps:
        note += (
            " A day that is not declared had under a fifth of the usual volume, reposts included."
        )
    return Content(data, note, data.rename(columns=columns))


def class_imbalance(report: ReportData) -> Content:
    counts = report.aggregates["pronoun_counts"].set_index("period")
    counts = counts.loc[[period for period in PERIODS if period in counts.index]].rename(
        index=PERIODS
    )
    if counts.empty:
        raise UnsupportedError("No post holds either pronoun.")
    counts.loc["All"] = counts.sum()
    data = pd.DataFrame(
        {
            "She": counts["she"] / (counts["she"] + counts["he"]),
            "She and her": (counts["she"] + counts["her"]) / counts.sum(axis=1),
            "Uses of he and she": counts["she"] + counts["he"],
        }
    )
    note = (
        "The female share of the subject pronouns, and of those with the object pronouns, in all "
        "of this corpus's original posts."
    )
    return Content(data.reset_index(names="Period"), note)
