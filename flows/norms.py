"""The norms study, from files of posts to a published report."""

from prefect import flow

from gnorms.ingest import manifest
from gnorms.norms.keys import stage_keys
from gnorms.store import publish, stages
from gnorms.store.study import Study
from gnorms.warehouse.sources import load_parts

from .findings import daily, estimates, report
from .ingestion import clean, ingest
from .runner import InlineTaskRunner
from .sampling import sample
from .scoring import scores
from .stage import Run
from .training import classifiers
from .vectors import vectors


@flow(name="norms", task_runner=InlineTaskRunner(), persist_result=False)
def norms(study: str) -> None:
    """Run the stages whose inputs changed. `study` is the absolute path of a study's folder."""
    opened = Study.open(study)
    with opened.folder.locked():
        publish.check_out_is_ours(opened.folder)
        sources = manifest.current_sources(opened)
        run = Run(opened, sources, stage_keys(opened, sources))
        for name in _damaged_stages(run):
            stages.forget(run.folder, name)
        ingest(run)
        # The view of the parts holds absolute paths, and the folder may have moved.
        load_parts(run.folder, sources)
        for run_stage in (clean, sample, vectors, classifiers, scores, daily, estimates, report):
            run_stage(run)


def _damaged_stages(run: Run) -> list[str]:
    """Stages marked done whose output has since been deleted or moved."""
    folder, names = run.folder, []
    if manifest.stored_sources(folder) != run.sources or not all(
        folder.part(source.part).exists() for source in run.sources
    ):
        names += ["ingest"]
    if not folder.warehouse.exists():
        names += ["ingest", "clean", "sample", "daily"]
    if not publish.is_current(folder, run.keys["report"]):
        names += ["report"]
    return names
