"""The stage from the measures to the estimates and the verdicts."""

from gnorms.norms.analysis import (
    Analysis,
    PaperAnalysis,
    RobustAnalysis,
    analyse_paper,
    analyse_robust,
)
from gnorms.norms.audit import audit
from gnorms.norms.diagnostics import diagnose
from gnorms.quality.samples import estimate_rows
from gnorms.settings import NormsSettings
from gnorms.store.frames import write_frames
from gnorms.warehouse.connection import read_model
from gnorms.warehouse.norms import read_windows

from ..stage import Work
from .vectors import stored_vectors


def estimates(work: Work[NormsSettings]) -> None:
    """Each event's estimates, verdict and checks, and the paper's regressions for the first."""
    folder, has_group = work.folder, bool(work.study.settings.comparison)
    measures, windows, events = read_model(folder, "norms_measures"), read_windows(folder)[1:], []
    for event, window in enumerate(windows, 1):
        own = measures[measures["event"] == event]
        events.append(analyse_robust(own[own["subgroup"].isna()], window, has_group))
        write_frames(diagnose(own, events[-1].layout), work.output / f"event-{event}")
        work.advance(event / len(windows))
    paper = (
        analyse_paper(read_model(folder, "paper_panel"), windows[0]) if windows else PaperAnalysis()
    )
    Analysis(events, paper).save(work.output / "analysis.json")
    audited = audit(
        read_model(folder, "norms_predictors"), stored_vectors(folder.stage("paper_vectors"))
    )
    write_frames({"audit": audited}, work.output)
    analyses: list[RobustAnalysis | PaperAnalysis] = [*events, paper]
    work.check("estimates", estimate_rows(*(one.estimates.values() for one in analyses)))
