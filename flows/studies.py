"""The flows, as Prefect shows and deploys them."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, cast
from uuid import UUID

import filelock
from prefect import Flow, flow
from prefect.artifacts import create_progress_artifact, update_progress_artifact
from prefect.runtime import deployment, flow_run
from prefect.states import Completed, State
from pydantic import Field

from gnorms.errors import SettingsError
from gnorms.ingest.manifest import NoFilesError
from gnorms.migration import open_study
from gnorms.results import Results
from gnorms.run_key import run_key
from gnorms.store import publish, stages
from gnorms.store.study import Study

from . import ingestion
from .artifacts import show_checks, show_results
from .cleaning import CLEAN, open_warehouse
from .redaction import RedactedError, redacting
from .registry import definition_of
from .running import run_stage
from .stage import Run

Folder = Annotated[
    str, Field(title="Study", description="The absolute path of the study's folder.")
]
Effort = Annotated[
    Literal["as in study.toml", "quick", "standard", "full"],
    Field(title="Effort", description="How much to train, for this run alone."),
]


def _run_name() -> str:
    return f"{flow_run.flow_name} of {Path(flow_run.parameters['study']).name}"


def gnorms_flow(function: Callable[..., State | None]) -> Flow:
    return flow(persist_result=False, flow_run_name=_run_name)(redacting(function))


@gnorms_flow
def ingest(
    study: Folder,
    patient: Annotated[
        bool, Field(title="Patient", description="Do not fail on files that may still be arriving.")
    ] = False,
) -> State | None:
    """Read and tokenise new and changed files, with their checks."""
    opened = _open(study)
    with ExitStack() as held:
        alone = False
        with suppress(filelock.Timeout):
            alone = bool(
                held.enter_context(opened.folder.lock("warehouse").acquire(blocking=False))
            )
        try:
            run = ingestion.start_run(opened, alone)
        except RedactedError as error:
            if patient and isinstance(error.original, NoFilesError):
                return Completed(name="Waiting", message="No file has arrived yet.")
            if patient and isinstance(error.original, ingestion.StillArrivingError):
                return Completed(name="Waiting", message=f"A file may still be arriving. {error}")
            raise
        # While a run has the warehouse, tokenising is left to whoever comes next.
        if alone:
            open_warehouse(run)
            run_stage(run, CLEAN)
    show_checks(run.records)
    return None


@gnorms_flow
def norms(study: Folder, effort: Effort = "as in study.toml") -> None:
    """Test whether events changed how women and men are written about."""
    _publish(_open(study, "norms", effort))


@gnorms_flow
def bias(study: Folder, effort: Effort = "as in study.toml") -> None:
    """Test whether women and men are answered differently."""
    _publish(_open(study, "bias", effort))


@gnorms_flow
def monitor(study: Folder) -> None:
    """Score each new week with a frozen model, and raise an alarm if separation has moved."""
    from .norms.monitoring import as_monitored, run_monitor

    opened = as_monitored(_open(study, "norms"))
    with opened.folder.locked(wait=True):
        run_monitor(_advance(opened, "sample"))


@gnorms_flow
def quality(
    study: Folder,
    data_docs: Annotated[
        bool, Field(title="Data Docs", description="Also write Great Expectations' own site.")
    ] = False,
) -> None:
    """Check the data as far as the sample, without training, and write quality.html."""
    from .reviewing import review

    opened = _open(study)
    with opened.folder.locked(wait=True):
        review(_advance(opened, "sample"), data_docs)


def _open(location: str, kind: str | None = None, effort: str = "") -> Study:
    if not Path(location).is_absolute():
        raise SettingsError(
            f"`{location}` must be an absolute path, as a worker runs in a folder of its own."
        )
    study = open_study(location)
    if kind not in (None, study.settings.study):
        raise SettingsError(
            f"{location} is a {study.settings.study} study, and this needs a {kind} study."
        )
    if effort in ("quick", "standard", "full"):
        return replace(study, settings=study.settings.model_copy(update={"effort": effort}))
    return study


def _publish(study: Study) -> None:
    # A deployment's run waits its turn. At a terminal, that would look like a hang.
    with study.folder.locked(wait=bool(deployment.id)):
        publish.check_out_is_ours(study.folder)
        _advance(study, "report")
        show_results(Results.read(study.folder.out))


def _advance(study: Study, last: str) -> Run:
    progress = cast(UUID, create_progress_artifact(0, description="Stages"))
    definition, run = definition_of(study.settings.study), ingestion.start_run(study)
    run.key, due = run_key(study, run.sources), (CLEAN, *definition.up_to(last))
    open_warehouse(run)
    definition.load_views(run)
    if last == "report" and not publish.is_current(run.folder, run.key):
        stages.forget(run.folder, "report")
    for done, stage in enumerate(due, 1):
        update_progress_artifact(progress, 100 * done / (len(due) + 1), stage.name)
        run_stage(run, stage)
    update_progress_artifact(progress, 100, "Stages")
    show_checks(run.records)
    return run
