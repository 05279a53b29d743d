"""Validation of a finished study. It is one loop over arrays, and needs no Prefect server."""

from gnorms.bias.validation import Validation
from gnorms.progress import progress_bar
from gnorms.report.bias.validation_page import report_validation
from gnorms.report.validation import Validated
from gnorms.settings import BiasSettings
from gnorms.store.study import Study

from .outputs import budget_of, corpus_of, matching_of


def validate(study: Study[BiasSettings], runs: int) -> Validated:
    folder = study.folder
    corpus, cluster = corpus_of(folder), matching_of(folder, "robust").cluster
    with progress_bar("shuffles") as advance:
        validation = Validation.run(corpus, cluster, runs, budget_of(study.settings), advance)
    return report_validation(validation, folder.root / "validation")
