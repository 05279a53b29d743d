"""Running a study's stages in order, under its lock."""

from collections.abc import Sequence

from gnorms.errors import InputError
from gnorms.ingest import manifest
from gnorms.keys import stage_keys
from gnorms.store import publish, stages
from gnorms.store.study import Study
from gnorms.warehouse.sources import load_parts

from .ingestion import clean, ingest
from .stage import Run, Stage


def run_stages(location: str, kind: str, own_stages: Sequence[Stage]) -> None:
    study = Study.open(location)
    if study.settings.study != kind:
        raise InputError(f"{location} is a {study.settings.study} study. Start that flow instead.")
    with study.folder.locked():
        publish.check_out_is_ours(study.folder)
        sources = manifest.current_sources(study)
        run = Run(study, sources, stage_keys(study, sources))
        for name in _damaged_stages(run):
            stages.forget(run.folder, name)
        ingest(run)
        # The view of the parts holds absolute paths, and the folder may have moved.
        load_parts(run.folder, sources)
        for run_stage in (clean, *own_stages):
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
