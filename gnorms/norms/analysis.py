"""From cells of scored posts to both profiles' estimates and the verdict."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from pydantic import TypeAdapter

from gnorms.errors import UnsupportedError
from gnorms.norms.paper import FittedColumn, fit_column
from gnorms.norms.robust import STEP_TESTS, run_test
from gnorms.norms.series import Layout, Levels, build_series, choose_layout, scored_by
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
    robust: RobustAnalysis
    paper: PaperAnalysis

    @property
    def estimates(self) -> dict[str, Estimate]:
        return self.robust.estimates | self.paper.estimates

    @property
    def unsupported(self) -> dict[str, str]:
        return self.robust.unsupported | self.paper.unsupported

    def save(self, path: Path) -> None:
        path.write_bytes(TypeAdapter(Analysis).dump_json(self))

    @classmethod
    def load(cls, path: Path) -> "Analysis":
        return TypeAdapter(cls).validate_json(path.read_bytes())


def analyse_robust(cells: pd.DataFrame, window: Window, has_group: bool = False) -> RobustAnalysis:
    """`cells` has the form of the warehouse's `norms_periods`, for one stratum."""
    layout = choose_layout(scored_by(cells), window, has_group)
    estimates, unsupported = _run_tests(STEP_TESTS, cells, layout)
    levels = {
        measure: found
        for measure in ("separation", "level", "share")
        if (found := Levels.of(build_series(scored_by(cells), layout, measure), layout))
    }
    verdict = decide(estimates, Evidence.of(scored_by(cells), layout), layout)
    evidence = Evidence.of(scored_by(cells, "adherence"), layout)
    adherence = decide_adherence(estimates, evidence, layout)
    return RobustAnalysis(layout, verdict, adherence, estimates, unsupported, levels)


def verdict_for(cells: pd.DataFrame, layout: Layout) -> tuple[Verdict, dict[str, Estimate]]:
    """The verdict with no more work than it needs."""
    estimates, _ = _run_tests(DECIDING_TESTS[:1], cells, layout)
    evidence = Evidence.of(scored_by(cells), layout)
    if any(step.significant for step in estimates.values()):
        estimates |= _run_tests(DECIDING_TESTS[1:], cells, layout)[0]
    return decide(estimates, evidence, layout), estimates


def _run_tests(
    names: Collection[str], cells: pd.DataFrame, layout: Layout
) -> tuple[dict[str, Estimate], dict[str, str]]:
    estimates, unsupported = {}, {}
    for name in names:
        try:
            estimates[name] = run_test(name, cells, layout)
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
