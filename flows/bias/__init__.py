"""The bias study, from files of posts and replies to a published report."""

from prefect import flow

from ..runner import InlineTaskRunner
from ..sequence import run_stages
from .findings import estimates, report
from .sampling import sample
from .scoring import scores
from .training import classifiers, matching


@flow(name="bias", task_runner=InlineTaskRunner(), persist_result=False)
def bias(study: str) -> None:
    """Run the stages whose inputs changed. `study` is the absolute path of a study's folder."""
    run_stages(study, "bias", (sample, matching, classifiers, scores, estimates, report))
