"""Validation of a finished study. It is one loop over arrays, and needs no Prefect server."""

import pandas as pd

from gnorms.norms.analysis import Analysis
from gnorms.norms.examples import Examples
from gnorms.norms.series import Layout
from gnorms.norms.validation import Validation, power_curve, shuffle_labels
from gnorms.progress import progress_bar
from gnorms.report.norms.validation_page import report_validation
from gnorms.report.validation import Validated
from gnorms.store.frames import read_frame
from gnorms.store.study import Study, StudyFolder
from gnorms.warehouse import connection

from .scoring import show_scores
from .training import shelf_of


def material(folder: StudyFolder) -> tuple[pd.DataFrame, Examples, Layout]:
    """A finished study's texts with their scores, the same to train on, and its periods."""
    show_scores(folder)
    sample = connection.query(folder, "validation_sample")
    encoded = shelf_of(folder).vocabulary.encode(sample["masked"].combine_chunks())
    layout = Analysis.load(folder.stage("estimates") / "analysis.json").robust.layout
    return (
        sample.drop_columns("masked").to_pandas(date_as_object=False),
        Examples.of(encoded, sample),
        layout,
    )


def validate(study: Study, runs: int) -> Validated:
    folder, seed = study.folder, study.settings.seed
    with folder.locked():
        texts, examples, layout = material(folder)
        false_dates = read_frame(folder.stage("estimates") / "false_dates.parquet")
    with progress_bar("shuffles") as advance:
        shuffles = shuffle_labels(texts, examples, layout, runs, seed, advance)
    with progress_bar("power") as advance:
        power = power_curve(texts, layout, runs, seed, advance)
    return report_validation(Validation(shuffles, power, false_dates), folder.root / "validation")
