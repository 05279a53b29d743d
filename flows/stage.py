"""What every stage shares: it is skipped when unchanged, measured, and checked before it counts."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic

import pandas as pd
from prefect import Task, task
from prefect.cache_policies import NO_CACHE
from prefect.states import Completed, State

from gnorms.errors import CheckError
from gnorms.files import replacing
from gnorms.ingest import manifest
from gnorms.ingest.manifest import Source
from gnorms.ingest.summary import Summary
from gnorms.progress import progress_bar
from gnorms.quality.suites import run_suite
from gnorms.report.pages import quality_page
from gnorms.store import stages
from gnorms.store.stages import StageRecord
from gnorms.store.study import Kind, Study, StudyFolder

# A task's result is its files. Prefect keeps none, and nothing is pickled.
step = task(cache_policy=NO_CACHE, persist_result=False)


@dataclass(frozen=True)
class Run(Generic[Kind]):
    study: Study[Kind]
    sources: list[Source]
    keys: dict[str, str]

    @property
    def folder(self) -> StudyFolder:
        return self.study.folder

    @property
    def summaries(self) -> list[tuple[Source, Summary]]:
        return [(source, manifest.summary(self.folder, source)) for source in self.sources]

    def finished_before(self, stage: str) -> list[StageRecord]:
        names = list(self.keys)[: list(self.keys).index(stage)]
        records = (stages.finished(self.folder, name, self.keys[name]) for name in names)
        return [record for record in records if record]


@dataclass(frozen=True)
class Work(Generic[Kind]):
    """One stage while it runs."""

    run: Run[Kind]
    record: StageRecord
    advance: Callable[[float], None]

    @property
    def output(self) -> Path:
        return self.run.folder.stage(self.record.name)

    @property
    def records(self) -> list[StageRecord]:
        return [*self.run.finished_before(self.record.name), self.record]

    def check(self, profile: pd.DataFrame) -> None:
        checks = run_suite(self.run.study.settings.study, self.record.name, profile)
        self.record.checks = [asdict(check) for check in checks]
        if failed := [check for check in checks if check.stops and not check.passed]:
            page = self.run.folder.root / "quality.html"
            with replacing(page) as temporary:
                temporary.write_text(
                    quality_page(self.records, self.run.summaries), encoding="utf-8"
                )
            broken = "; ".join(f"“{check.description}” (found {check.found})" for check in failed)
            raise CheckError(
                f"The {self.record.name} stage failed a check: {broken}. "
                f"Earlier results are unchanged. See {page}."
            )


Stage = Task[[Run], State | None]


def stage(body: Callable[[Work], None]) -> Stage:
    """Make a task of a stage. The function's name is the stage's, and its suite's."""
    name = body.__name__

    def run_stage(run: Run) -> State | None:
        if stages.finished(run.folder, name, run.keys[name]):
            return Completed(name="Skipped", message="Inputs, settings and code are unchanged.")
        with (
            progress_bar(name) as advance,
            stages.running(run.folder, name, run.keys[name]) as record,
        ):
            body(Work(run, record, advance))
            if not record.checks:
                raise CheckError(f"The {name} stage ended without running its checks.")
        return None

    return step(run_stage).with_options(name=name, task_run_name=name, description=body.__doc__)
