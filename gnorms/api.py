"""Running a study, and opening one that has run."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gnorms.errors import InputError
from gnorms.files import read_json
from gnorms.ingest import manifest
from gnorms.ingest.erasure import erase_author, is_unfinished
from gnorms.ingest.summary import Summary
from gnorms.keys import stage_keys
from gnorms.results import Results
from gnorms.store import publish, stages
from gnorms.store.study import Study, StudyFolder

if TYPE_CHECKING:
    from gnorms.models.scorer import TrainedStudy
    from gnorms.report.validation import Validated


def run(study: str | os.PathLike[str]) -> Results:
    """Ingest what is new, run the stages whose inputs changed, and publish to `out/`."""
    opened = Study.open(study)
    publish.check_out_is_ours(opened.folder)
    sources = manifest.current_sources(opened)
    # Starting Prefect takes longer than all the rest of a run with nothing new.
    if is_unfinished(opened.folder) or not publish.is_current(
        opened.folder, stage_keys(opened, sources)["report"]
    ):
        _run_flow(opened)
    return Results.read(opened.folder.out)


def ingest(study: str | os.PathLike[str]) -> dict[str, Summary]:
    """Read and tokenise new and changed files. Returns what each of the study's files holds."""
    opened = Study.open(study)
    _run_flow(opened, "ingest")
    named = {(one.role, one.path) for one in manifest.current_sources(opened)}
    keeps_earlier = opened.settings.input.overwritten == "keep"
    stored = [
        one
        for one in manifest.stored_sources(opened.folder)
        if (one.role, one.path) in named and (keeps_earlier or not one.is_earlier)
    ]
    return {one.path: summary for one, summary in manifest.summaries(opened.folder, stored)}


def monitor(study: str | os.PathLike[str]) -> dict[str, Any]:
    """Look at the weeks that are complete. Returns the content of `monitor/monitor.json`."""
    opened = Study.open(study)
    _run_flow(opened, "monitor")
    return read_json(opened.folder.root / "monitor" / "monitor.json")


def quality(study: str | os.PathLike[str], data_docs: bool = False) -> Path:
    """Check the data without training. Returns the path of the quality report."""
    opened = Study.open(study)
    _run_flow(opened, "quality", data_docs=data_docs)
    return opened.folder.root / "quality.html"


def erase(study: str | os.PathLike[str], author: str) -> int:
    """Remove a person, by id or handle, and all that was derived. Returns the records removed."""
    return erase_author(StudyFolder.at(study), author)


def bundle(study: str | os.PathLike[str], to: str | os.PathLike[str] | None = None) -> Path:
    """Zip the published aggregates, with a script that reproduces the headline estimates."""
    from gnorms.report.bundle import write_bundle

    folder = StudyFolder.at(study)
    if not (folder.out / "results.json").exists():
        raise InputError(f"{folder.root} has no results yet. Run `gnorms run` on it first.")
    path = Path(to) if to else folder.root / "bundle.zip"
    write_bundle(Results.read(folder.out), path)
    return path


def validate(study: str | os.PathLike[str], runs: int = 40) -> "Validated":
    """Run the study if need be, then try the method on its corpus with the truth arranged."""
    if runs < 5:
        raise InputError("`runs` must be 5 or more.")
    run(study)
    opened = Study.open(study)
    if not _working_files_are_current(opened):
        _run_flow(opened)
    return import_module(f"gnorms.flows.{opened.settings.study}.validation").validate(opened, runs)


def _working_files_are_current(study: Study) -> bool:
    """A run that failed leaves `out/` alone, but may have rebuilt earlier stages."""
    keys = stage_keys(study, manifest.current_sources(study))
    done = all(stages.finished(study.folder, name, key) for name, key in keys.items())
    return done and study.folder.warehouse.exists()


def _run_flow(study: Study, name: str | None = None, **parameters: object) -> None:
    import_module("gnorms.flows.server").run_flow(
        name or study.settings.study, str(study.folder.root), **parameters
    )


def load(study: str | os.PathLike[str]) -> "TrainedStudy":
    """The published results of a study, and the model behind its verdict."""
    folder = StudyFolder.at(study)
    edition = publish.published(folder)
    if not (edition and (shelf := edition / "shelf").is_dir()):
        raise InputError(f"{folder.root} has no trained model yet. Run `gnorms run` on it first.")
    results = Results.read(folder.out)
    return import_module(f"gnorms.{results.content['study']}.trained").open_trained(results, shelf)
