"""Validation of a finished study. It is one loop over arrays, and needs no Prefect server."""

import pandas as pd

from gnorms.errors import SettingsError
from gnorms.models.vocabulary import Vocabulary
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


def scored_sample(folder: StudyFolder) -> tuple[pd.DataFrame, Examples, Vocabulary, Layout]:
    """The first event's texts with their scores, the same to train on, and its periods."""
    events = Analysis.load(folder.stage("estimates") / "analysis.json").events
    if not events:
        raise SettingsError("There is no verdict to validate. Set `event` in study.toml.")
    sample = connection.query(folder, "validation_sample")
    masked = sample["masked"].combine_chunks()
    vocabulary = Vocabulary.of_texts(masked)
    texts = sample.drop_columns("masked").to_pandas(date_as_object=False)
    return texts, Examples.of(vocabulary.encode(masked), sample), vocabulary, events[0].layout


def validate(study: Study, runs: int) -> Validated:
    folder, seed = study.folder, study.settings.seed
    texts, examples, vocabulary, layout = scored_sample(folder)
    false_dates = read_frame(folder.stage("estimates") / "event-1" / "false_dates.parquet")
    with progress_bar("shuffles") as advance:
        shuffles = shuffle_labels(texts, examples, vocabulary, layout, runs, seed, advance)
    with progress_bar("power") as advance:
        power = power_curve(texts, layout, runs, seed, advance)
    return report_validation(Validation(shuffles, power, false_dates), folder.root / "validation")
