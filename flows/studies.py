"""The flows. Each imports its own stages, so that an ingestion never waits for torch."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib import import_module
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
from gnorms.results import Results
from gnorms.store import publish, stages
from gnorms.store.study import Study

from . import ingestion
from .artifacts import show_checks, show_results
from .cleaning import clean, open_warehouse
from .redaction import RedactedError, redacting
from .stage import Run, Stage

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
            run = ingestion.ingest(opened, alone)
        except RedactedError as error:
            if patient and isinstance(error.original, NoFilesError):
                return Completed(name="Waiting", message="No file has arrived yet.")
            if patient and isinstance(error.original, ingestion.StillArrivingError):
                return Completed(name="Waiting", message=f"A file may still be arriving. {error}")
            raise
        # While a run has the warehouse, tokenising is left to whoever comes next.
        if alone:
            open_warehouse(run)
            clean(run)
    show_checks(run.records)
    return None


@gnorms_flow
def norms(study: Folder, effort: Effort = "as in study.toml") -> None:
    """Test whether an event changed how women and men are written about."""
    from .norms.findings import daily, estimates, report
    from .norms.sampling import sample
    from .norms.scoring import scores
    from .norms.training import classifiers
    from .norms.vectors import vectors

    _publish(
        _open(study, "norms", effort),
        (sample, vectors, classifiers, scores, daily, estimates, report),
    )


@gnorms_flow
def bias(study: Folder, effort: Effort = "as in study.toml") -> None:
    """Test whether women and men are answered differently."""
    from .bias.findings import estimates, report
    from .bias.sampling import sample
    from .bias.scoring import scores
    from .bias.training import classifiers, matching

    _publish(
        _open(study, "bias", effort), (sample, matching, classifiers, scores, estimates, report)
    )


@gnorms_flow
def monitor(study: Folder) -> None:
    """Score each new week with a frozen model, and raise an alarm if separation has moved."""
    from .norms.monitoring import look

    opened = _open(study, "norms")
    with opened.folder.locked(wait=True):
        look(_advance(opened, ()))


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
    sample = import_module(f"gnorms.flows.{opened.settings.study}.sampling").sample
    with opened.folder.locked(wait=True):
        review(_advance(opened, (sample,)), data_docs)


def _open(location: str, kind: str | None = None, effort: str = "") -> Study:
    if not Path(location).is_absolute():
        raise SettingsError(
            f"`{location}` must be an absolute path, as a worker runs in a folder of its own."
        )
    study = Study.open(location)
    if kind not in (None, study.settings.study):
        raise SettingsError(
            f"{location} is a {study.settings.study} study, and this needs a {kind} study."
        )
    if effort in ("quick", "standard", "full"):
        return replace(study, settings=study.settings.model_copy(update={"effort": effort}))
    return study


def _publish(study: Study, own_stages: Sequence[Stage]) -> None:
    # A deployment's run waits its turn. At a terminal, that would look like a hang.
    with study.folder.locked(wait=bool(deployment.id)):
        publish.check_out_is_ours(study.folder)
        _advance(study, own_stages)
        show_results(Results.read(study.folder.out))


def _advance(study: Study, own_stages: Sequence[Stage]) -> Run:
    progress = cast(UUID, create_progress_artifact(0, description="Stages"))
    run = ingestion.ingest(study)
    open_warehouse(run)
    if not publish.is_current(run.folder, run.keys["report"]):
        stages.forget(run.folder, "report")
    for done, run_stage in enumerate((clean, *own_stages), 1):
        update_progress_artifact(progress, 100 * done / (len(own_stages) + 2), run_stage.name)
        run_stage(run)
    update_progress_artifact(progress, 100, "Stages")
    show_checks(run.records)
    return run
