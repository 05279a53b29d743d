"""The norms study, from files of posts to a published report."""

from prefect import flow

from ..runner import InlineTaskRunner
from ..sequence import run_stages
from .findings import daily, estimates, report
from .sampling import sample
from .scoring import scores
from .training import classifiers
from .vectors import vectors


@flow(name="norms", task_runner=InlineTaskRunner(), persist_result=False)
def norms(study: str) -> None:
    """Run the stages whose inputs changed. `study` is the absolute path of a study's folder."""
    run_stages(study, "norms", (sample, vectors, classifiers, scores, daily, estimates, report))
