"""Fitting the paper's columns to a panel of scored posts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gnorms.errors import UnsupportedError
from gnorms.norms.specifications import Column, Rows
from gnorms.norms.window import Window
from gnorms.results import SIGNIFICANCE, Estimate
from gnorms.stats.inference import p_value, t_estimate
from gnorms.stats.regression import Regression, design_matrix, regress


@dataclass(frozen=True)
class Stretch:
    """Days in a row on which a fitted curve differs from the level before the event."""

    first_day: str
    last_day: str
    direction: str


@dataclass(frozen=True)
class FittedColumn:
    column: Column
    regression: Regression
    mean_before: float
    posts: int
    days: int
    users: int
    stretches: list[Stretch]

    def estimate(self) -> Estimate:
        fit = self.regression
        after = fit.terms.index("after")
        return t_estimate(
            self.column.id, fit.coefficients[after], fit.se[after], fit.df, fit.n, self.mean_before
        )


def fit_column(column: Column, panel: pd.DataFrame, window: Window) -> FittedColumn:
    """`panel` is the warehouse's `paper_panel`, or the same from a caller's scores."""
    outcome = column.spec.outcome
    cells = _with_variables(_select(panel, column.rows, window), column.rows, window)
    before = cells.filter({"label", "n", "follow_norms", outcome})[cells["before"]]
    if before.empty or not cells["after"].any():
        raise UnsupportedError("No scored post falls on one side of the event.")
    if outcome not in cells:
        cells = _with_parts(cells, before)
    used = _daily_differences(cells, outcome) if column.rows.daily_difference else cells
    regression = regress(used, column.spec)
    return FittedColumn(
        column,
        regression,
        mean_before=float(before.get(outcome, before["follow_norms"]).sum() / before["n"].sum()),
        posts=regression.n,
        days=regression.groups.get("calendar_day") or used["calendar_day"].nunique(),
        users=regression.groups.get("user") or cells["user"].nunique(),
        stretches=_stretches(regression, cells, window) if column.is_curve else [],
    )


def _select(panel: pd.DataFrame, rows: Rows, window: Window) -> pd.DataFrame:
    if rows.both_years and not window.has_earlier_year:
        raise UnsupportedError("The corpus does not cover the same dates a year earlier.")
    if "placebo" in rows.pairs and not (panel["pair"] == "placebo").any():
        raise UnsupportedError(
            "There is no placebo series. It needs effort `standard` or `full`, and posts with "
            "each of the pack's placebo pronouns."
        )
    keep = panel["pair"].isin(rows.pairs) & (panel["event_year"] | rows.both_years)
    if rows.label is not None:
        keep &= panel["label"] == rows.label
    # A user who is in both pairs' series is two users.
    cells = panel[keep]
    cells = cells.assign(user=2 * cells["author"] + (cells["pair"] == "placebo"))
    if not rows.stayers:
        return cells
    cells = cells[cells["user"].notna()]
    users, after = cells["user"], cells["day_offset"] >= 0
    early, late = (users[cells["event_year"] & side].unique() for side in (~after, after))
    stayers = np.intersect1d(early, late, assume_unique=True)
    if len(stayers) < 2:
        raise UnsupportedError("Fewer than two known authors post on both sides of the event.")
    return cells[cells["user"].isin(stayers) | ~cells["event_year"]]


def _with_variables(cells: pd.DataFrame, rows: Rows, window: Window) -> pd.DataFrame:
    treated = cells["event_year"] & (cells["pair"] == rows.pairs[0])
    return cells.assign(
        t=cells["day_offset"] + window.days_before,
        gender=cells["pair"] == "gender",
        after=treated & (cells["day_offset"] >= 0),
        before=treated & (cells["day_offset"] < 0),
        she_count=cells["n"] * cells["label"],
        follow_norms_squares=cells["follow_norms"],
    )


def _with_parts(cells: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """Follow Norms as its class's accuracy before the event, plus the rest.

    The first part moves only with the share of each class. Least squares is linear in the
    outcome, so the two parts' estimates add up to the whole.
    """
    totals = before.groupby("label")[["follow_norms", "n"]].sum()
    accuracy = (totals["follow_norms"] / totals["n"]).reindex([0, 1], fill_value=0).to_numpy()
    from_share = cells["n"] * accuracy[cells["label"].to_numpy(int)]
    return cells.assign(from_share=from_share, from_accuracy=cells["follow_norms"] - from_share)


def _daily_differences(cells: pd.DataFrame, outcome: str) -> pd.DataFrame:
    keys = ["calendar_day", "t"]
    later, earlier = (
        cells[cells["event_year"] == year]
        .groupby(keys)
        .agg({"n": "sum", outcome: "sum", "after": "max"})
        for year in (True, False)
    )
    difference = later[outcome] / later["n"] - earlier[outcome] / earlier["n"]
    weight = later["n"] + earlier["n"]
    daily = pd.DataFrame({"n": weight, outcome: weight * difference, "after": later["after"]})
    return daily.dropna().astype({"after": bool}).reset_index()


def _stretches(regression: Regression, cells: pd.DataFrame, window: Window) -> list[Stretch]:
    before = cells[cells["before"]]
    level = np.average(design_matrix(before, regression.terms), axis=0, weights=before["n"])
    t = np.arange(window.days_before, window.days)
    days = pd.DataFrame({"t": t, "after": True, "before": False, "gender": True})
    contrasts = design_matrix(days, regression.terms) - level
    change = contrasts @ regression.coefficients
    variance = np.einsum("ij,jk,ik->i", contrasts, np.array(regression.covariance), contrasts)
    se = np.sqrt(np.where(variance > 0, variance, np.inf))
    signs = np.sign(change) * (p_value(change, se, regression.df) < SIGNIFICANCE)
    runs = np.split(np.arange(len(t)), np.flatnonzero(np.diff(signs)) + 1)
    return [
        Stretch(
            str(window.day(run[0])),
            str(window.day(run[-1])),
            "higher" if signs[run[0]] > 0 else "lower",
        )
        for run in runs
        if signs[run[0]]
    ]
