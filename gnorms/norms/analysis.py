"""From the measures and the paper's panel to both profiles' estimates and the verdicts."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from pydantic import TypeAdapter

from gnorms.errors import UnsupportedError
from gnorms.norms.paper import FittedColumn, fit_column
from gnorms.norms.robust import STEP_TESTS, StepTest, run_test, tests_for
from gnorms.norms.series import Layout, Levels, build_series, choose_layout, rows_of
from gnorms.norms.specifications import COLUMNS
from gnorms.norms.verdict import (
    DECIDING_TESTS,
    Evidence,
    Verdict,
    decide,
    decide_adherence,
)
from gnorms.norms.window import Window
from gnorms.results import Estimate


@dataclass(frozen=True)
class RobustAnalysis:
    layout: Layout
    verdict: Verdict
    adherence: Verdict
    estimates: dict[str, Estimate]
    unsupported: dict[str, str]
    levels: dict[str, Levels]  # by measure


@dataclass(frozen=True)
class PaperAnalysis:
    columns: dict[str, FittedColumn] = field(default_factory=dict)
    unsupported: dict[str, str] = field(default_factory=dict)

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {
            name: fit.estimate() for name, fit in self.columns.items() if not fit.column.is_curve
        }


@dataclass(frozen=True)
class Analysis:
    events: list[RobustAnalysis]
    paper: PaperAnalysis  # of the first

    def save(self, path: Path) -> None:
        path.write_bytes(TypeAdapter(Analysis).dump_json(self))

    @classmethod
    def load(cls, path: Path) -> "Analysis":
        return TypeAdapter(cls).validate_json(path.read_bytes())


def analyse_robust(
    measures: pd.DataFrame, window: Window, has_group: bool = False
) -> RobustAnalysis:
    """`measures` has the rows of `norms_measures` for one event and one subgroup."""
    layout = choose_layout(measures, window, has_group)
    estimates, unsupported = _run_tests(tests_for(measures), measures, layout)
    levels = {
        measure: found
        for measure in ("separation", "level", "share")
        if (found := Levels.of(build_series(rows_of(measures, measure), layout), layout))
    }
    verdict = decide(estimates, Evidence.of(measures, layout), layout)
    adherence = decide_adherence(estimates, Evidence.of(measures, layout, "adherence"), layout)
    return RobustAnalysis(layout, verdict, adherence, estimates, unsupported, levels)


def verdict_for(measures: pd.DataFrame, layout: Layout) -> tuple[Verdict, dict[str, Estimate]]:
    """The verdict with no more work than it needs."""
    plain, *guards = ((name, STEP_TESTS[name]) for name in DECIDING_TESTS)
    estimates, _ = _run_tests(dict([plain]), measures, layout)
    if any(step.significant for step in estimates.values()):
        estimates |= _run_tests(dict(guards), measures, layout)[0]
    return decide(estimates, Evidence.of(measures, layout), layout), estimates


def _run_tests(
    tests: dict[str, StepTest], measures: pd.DataFrame, layout: Layout
) -> tuple[dict[str, Estimate], dict[str, str]]:
    estimates, unsupported = {}, {}
    for name, test in tests.items():
        try:
            estimates[name] = run_test(name, test, measures, layout)
        except UnsupportedError as error:
            unsupported[name] = str(error)
    return estimates, unsupported


def analyse_paper(
    panel: pd.DataFrame, window: Window, names: Collection[str] = tuple(COLUMNS)
) -> PaperAnalysis:
    analysis = PaperAnalysis()
    for name in names:
        try:
            analysis.columns[name] = fit_column(COLUMNS[name], panel, window)
        except UnsupportedError as error:
            analysis.unsupported[name] = str(error)
    return analysis
