"""What every stage shares: it is skipped when unchanged, measured, and checked before it counts."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic, ParamSpec, TypeVar

import pandas as pd
from prefect import Task, task
from prefect.cache_policies import NO_CACHE
from prefect.runtime import task_run
from prefect.states import Completed, State

from gnorms.errors import CheckError
from gnorms.ingest.manifest import Source, summaries
from gnorms.ingest.summary import Summary
from gnorms.progress import progress_bar
from gnorms.quality import history
from gnorms.quality.suites import run_suite
from gnorms.store import stages
from gnorms.store.stages import StageRecord
from gnorms.store.study import Kind, Study, StudyFolder

from .artifacts import show_checks
from .redaction import redacting

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def step(function: Callable[Parameters, Result]) -> Task[Parameters, Result]:
    """Make a Prefect task. Its result is its files: Prefect keeps none, and nothing is pickled."""
    return task(cache_policy=NO_CACHE, persist_result=False)(redacting(function))


def named_step(function: Callable[Parameters, Result]) -> Task[Parameters, Result]:
    """The same, for a task that runs once in a flow, and so needs no suffix to its name."""
    return step(function).with_options(task_run_name=lambda: task_run.task_name)


# Not a dataclass, whose fields Prefect would search through for every task.
class Run(Generic[Kind]):
    """A study with its sources pinned, whatever is ingested meanwhile."""

    def __init__(self, study: Study[Kind], sources: list[Source], keys: dict[str, str]) -> None:
        self.study, self.sources, self.keys = study, sources, keys
        self.folder: StudyFolder = study.folder
        self.records: list[StageRecord] = []  # of the stages so far

    def summaries(self) -> list[tuple[Source, Summary]]:
        return summaries(self.folder, self.sources)


@dataclass(frozen=True)
class Work(Generic[Kind]):
    """One stage while it runs."""

    run: Run[Kind]
    record: StageRecord
    advance: Callable[[float], None]

    @property
    def output(self) -> Path:
        return self.run.folder.stage(self.record.name)

    def check(self, profile: pd.DataFrame) -> None:
        run, name = self.run, self.record.name
        checks = run_suite(run.study.settings.study, name, profile)
        self.record.checks = [asdict(check) for check in checks]
        history.remember(run.folder, name, checks, profile)
        if failed := [check for check in checks if check.stops and not check.passed]:
            from .reviewing import write_quality_page

            show_checks([*run.records, self.record])
            page = write_quality_page(run, [*run.records, self.record], run.folder.root)
            broken = "; ".join(f"“{check.description}” (found {check.found})" for check in failed)
            raise CheckError(
                f"The {name} stage failed a check: {broken}. Earlier results are unchanged. "
                f"See {page} for what to do."
            )


Stage = Task[[Run], State | None]


def stage(body: Callable[[Work], None]) -> Stage:
    """Make a task of a stage. The function's name is the stage's, and its suite's."""
    name = body.__name__

    def run_stage(run: Run) -> State | None:
        if record := stages.finished(run.folder, name, run.keys[name]):
            run.records.append(record)
            return Completed(name="Skipped", message="Inputs, settings and code are unchanged.")
        with (
            progress_bar(name) as advance,
            stages.running(run.folder, name, run.keys[name]) as record,
        ):
            body(Work(run, record, advance))
            if not record.checks:
                raise CheckError(f"The {name} stage ended without running its checks.")
        run.records.append(record)
        return None

    return named_step(run_stage).with_options(name=name, description=body.__doc__)
