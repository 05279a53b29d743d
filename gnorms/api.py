"""Running a study, and opening one that has run."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from gnorms.errors import InputError
from gnorms.ingest import manifest
from gnorms.norms.keys import stage_keys
from gnorms.results import Results
from gnorms.store import publish
from gnorms.store.study import Study, StudyFolder

if TYPE_CHECKING:
    from gnorms.norms.trained import TrainedStudy


def run(study: str | os.PathLike[str]) -> Results:
    """Ingest what is new, run the stages whose inputs changed, and publish to `out/`."""
    opened = Study.open(study)
    publish.check_out_is_ours(opened.folder)
    sources = manifest.current_sources(opened)
    # Starting Prefect takes longer than all the rest of a run with nothing new.
    if not publish.is_current(opened.folder, stage_keys(opened, sources)["report"]):
        import_module("gnorms.flows.server").run_norms(str(opened.folder.root))
    return Results.read(opened.folder.out)


def load(study: str | os.PathLike[str]) -> "TrainedStudy":
    """The published results of a study, and the model behind its verdict."""
    from gnorms.norms.trained import TrainedStudy

    folder = StudyFolder.at(study)
    shelf = publish.published(folder) / "shelf"
    if not (folder.out.is_symlink() and shelf.is_dir()):
        raise InputError(f"{folder.root} has no trained model yet. Run `gnorms run` on it first.")
    return TrainedStudy.open(Results.read(folder.out), shelf)
