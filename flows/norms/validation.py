"""Validation of a finished study. It is one loop over arrays, and needs no Prefect server."""

from gnorms.norms.analysis import Analysis
from gnorms.norms.examples import Examples
from gnorms.norms.shelf import Shelf
from gnorms.norms.validation import Validation, power_curve, shuffle_labels
from gnorms.progress import progress_bar
from gnorms.report.norms.validation_page import report_validation
from gnorms.report.validation import Validated
from gnorms.store import publish
from gnorms.store.frames import read_frame
from gnorms.store.study import Study
from gnorms.warehouse import connection
from gnorms.warehouse.norms import load_scores


def validate(study: Study, runs: int) -> Validated:
    folder, seed = study.folder, study.settings.seed
    with folder.locked():
        shelf = Shelf(publish.published(folder) / "shelf")
        load_scores(folder, shelf.catalogue(), folder.stage("scores") / "scores.parquet")
        sample = connection.query(folder, "validation_sample")
        layout = Analysis.load(folder.stage("estimates") / "analysis.json").robust.layout
        false_dates = read_frame(folder.stage("estimates") / "false_dates.parquet")
        examples = Examples.of(shelf.vocabulary.encode(sample["masked"].combine_chunks()), sample)
    texts = sample.drop_columns("masked").to_pandas()
    with progress_bar("shuffles") as advance:
        shuffles = shuffle_labels(texts, examples, layout, runs, seed, advance)
    with progress_bar("power") as advance:
        power = power_curve(texts, layout, runs, seed, advance)
    return report_validation(Validation(shuffles, power, false_dates), folder.root / "validation")
