"""The stage that sums scores into the measures, and into the paper's panel and tables."""

import pyarrow as pa

from gnorms.models.scores import score_files
from gnorms.norms.selection import Catalogue
from gnorms.settings import NormsSettings
from gnorms.store.study import StudyFolder
from gnorms.warehouse.sources import load, load_cells

from ..stage import Run, Work

_MODELS = pa.schema(
    {
        "model": pa.string(), "profile": pa.string(), "family": pa.string(), "event": pa.int32(),
        "selected": pa.bool_(), "threshold": pa.float64(), "balanced_threshold": pa.float64(),
    }
)  # fmt: skip


def measures(work: Work[NormsSettings]) -> None:
    """Every measure by event, side and period, and the paper's panel and word tables."""
    catalogue = catalogue_of(work.folder)
    rows = (
        (
            *(trial.spec.name, trial.spec.profile, trial.spec.family, trial.spec.event),
            trial.spec.name in catalogue.selected,
            *(trial.thresholds.accuracy, trial.thresholds.balanced),
        )
        for trial in catalogue.trials
    )
    load(work.folder, {"raw_models": pa.table([*zip(*rows, strict=True)], _MODELS)})
    load_views(work.run)
    work.build()
    work.check_model("measures", "norms_measures")


def catalogue_of(folder: StudyFolder) -> Catalogue:
    return Catalogue.load(*map(folder.stage, ("classifiers", "adherence", "paper_models")))


def load_views(run: Run) -> None:
    folder = run.folder
    load_cells(folder, run.study.settings, run.sources)
    scored = map(folder.stage, ("scores", "adherence", "paper_models"))
    files = {
        "raw_scores": [file for stage in scored for file in score_files(stage)],
        "raw_topics": list(folder.stage("scores").glob("topics.parquet")),
    }
    load(folder, {}, {name: found for name, found in files.items() if found})
