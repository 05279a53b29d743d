"""The verdict, and the sentence that states it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gnorms.norms.series import (
    MIN_PERIODS,
    Layout,
    Levels,
    build_series,
    periods_each_side,
    rows_of,
)
from gnorms.results import Estimate

AT_THE_EVENT = ("weaker", "stronger")
DECIDING_TESTS = (
    "robust.separation",
    "robust.separation_trend",
    "robust.separation_trend_independent",
    "robust.separation_within_topics",
)
_ONE_SIDED_Z = 1.645


@dataclass(frozen=True)
class Verdict:
    name: str
    sentence: str


@dataclass(frozen=True)
class Evidence:
    """How much the data could show, whatever they do show."""

    periods: int  # on the shorter side of the event
    auc: float
    above_chance: bool
    levels: Levels | None

    @classmethod
    def of(cls, measures: pd.DataFrame, layout: Layout, measure: str = "separation") -> "Evidence":
        rows = rows_of(measures, measure)
        series = build_series(rows, layout)
        periods, levels = periods_each_side(series), Levels.of(series, layout)
        whole = rows[(rows["grain"] == "all") & rows["side"].isin(layout.sides)]
        if whole.empty:
            return cls(periods, 0.5, False, levels)
        precision = 1 / whole["variance"]  # as it would be by chance
        auc = float(np.average(whole["value"], weights=precision))
        return cls(
            periods, auc, bool((auc - 0.5) * np.sqrt(precision.sum()) > _ONE_SIDED_Z), levels
        )


def decide(estimates: Mapping[str, Estimate], evidence: Evidence, layout: Layout) -> Verdict:
    step, beside_trend, if_independent, within = map(estimates.get, DECIDING_TESTS)
    if evidence.periods < MIN_PERIODS:
        return _too_little(
            f"one side of the event has {evidence.periods} {layout.grain}s with posts about both "
            f"genders, and {MIN_PERIODS} are needed"
        )
    if not evidence.above_chance:
        return _too_little(
            f"the model cannot tell posts about women from posts about men (AUC {evidence.auc:.3f})"
        )
    if step is None or evidence.levels is None:
        return _too_little(
            f"separation is the same in every period (AUC {evidence.auc:.3f}), so it has no error "
            "to test against; some word may give the pronoun away"
        )
    if not step.significant and step.smallest_detectable > (evidence.auc - 0.5) / 2:
        return _too_little(
            f"only a change of {step.smallest_detectable:.3f} in AUC could have been seen, which "
            f"is over half of the model's lead on chance (AUC {evidence.auc:.3f})"
        )
    moved = _how_it_moved(step, evidence.levels, layout)
    if not step.significant:
        return Verdict(
            "no clear change",
            f"Gendered language shows no clear change at the event: {moved}; the smallest change "
            f"that these data could reliably show is {step.smallest_detectable:.3f}.",
        )
    # Beside a trend the cosine error rests on about five degrees of freedom. By luck it can fall
    # below the scatter between periods, and then it does so for a whole run of dates.
    if not (_confirms(beside_trend, step) and _confirms(if_independent, step)):
        return Verdict(
            "changed, but not clearly at the event",
            f"Gendered language changed, but not clearly at the event: {moved}, yet a steady "
            "trend could account for that.",
        )
    if within and _is_due_to_topics(step, within):
        return Verdict(
            "topics changed",
            f"The topics changed, and not clearly the norms: {moved}, but within topics that is "
            f"only {within.estimate:+.3f}.",
        )
    name = "weaker" if step.estimate < 0 else "stronger"
    relative = ", against its comparison" if layout.compared_with else ""
    unchecked = "" if within else " A change of topic could not be ruled out."
    return Verdict(
        name, f"Gendered language grew {name} at the event{relative}: {moved}.{unchecked}"
    )


def _how_it_moved(step: Estimate, levels: Levels, layout: Layout) -> str:
    window, own = layout.window, f"separation went from {levels.before:.3f} to {levels.after:.3f}"
    if (levels.first_day - window.first_day + window.last_day - levels.last_day).days > 7:
        own = f"over the dates that could be tested, {levels.first_day} to {levels.last_day}, {own}"
    size = f"{step.estimate:+.3f} AUC (95% interval {step.low:+.3f} to {step.high:+.3f})"
    if layout.comparison == "none":
        return f"{own}, a change of {size}, with no comparison, which is weaker evidence"
    return (
        f"{own}, and from {levels.comparison_before:.3f} to {levels.comparison_after:.3f} "
        f"{layout.compared_with}, so the changes differ by {size}"
    )


def decide_adherence(
    estimates: Mapping[str, Estimate], evidence: Evidence, layout: Layout
) -> Verdict:
    """Whether the words that were gendered before the event still are."""
    step, within = map(estimates.get, ("robust.adherence", "robust.adherence_within_topics"))
    if step is None or evidence.periods < MIN_PERIODS or not evidence.above_chance:
        return Verdict(
            "too little data", "There is too little data to say whether the old norms still hold."
        )
    against = layout.compared_with and f", against its change {layout.compared_with}"
    moved = (
        f"{step.estimate:+.3f} AUC beside a trend{against} (95% interval {step.low:+.3f} to "
        f"{step.high:+.3f})"
    )
    if not step.significant:
        return Verdict(
            "no clear change",
            f"Adherence to the norms from before the event shows no clear change: {moved}; the "
            "smallest change that these data could reliably show is "
            f"{step.smallest_detectable:.3f}.",
        )
    if within and _is_due_to_topics(step, within):
        return Verdict(
            "topics changed",
            f"Adherence to the norms from before the event moved with the topics: {moved}, but "
            f"only {within.estimate:+.3f} within topics.",
        )
    name = "fell" if step.estimate < 0 else "rose"
    return Verdict(name, f"Adherence to the norms from before the event {name}: {moved}.")


def _is_due_to_topics(step: Estimate, within: Estimate) -> bool:
    return within.estimate / step.estimate < 0.5 and not _confirms(within, step)


def _confirms(other: Estimate | None, step: Estimate) -> bool:
    return bool(other and other.significant and other.estimate * step.estimate > 0)


def _too_little(reason: str) -> Verdict:
    return Verdict("too little data", f"There is too little data for a finding: {reason}.")
