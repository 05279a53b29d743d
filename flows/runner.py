"""A task runner that keeps mapped tasks on the flow's own thread."""

import uuid
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any, Self

from prefect import Task
from prefect.futures import PrefectConcurrentFuture, PrefectFuture
from prefect.task_engine import run_task_sync
from prefect.task_runners import TaskRunner


class InlineTaskRunner(TaskRunner[PrefectFuture[Any]]):
    """torch already uses every core. From a second thread it trains 1.7 times slower, and
    Ctrl-C cannot reach it."""

    def duplicate(self) -> Self:
        return type(self)()

    def submit(
        self,
        task: Task[..., Any],
        parameters: dict[str, Any],
        wait_for: Iterable[PrefectFuture[Any]] | None = None,
        dependencies: dict[str, set[Any]] | None = None,
    ) -> PrefectFuture[Any]:
        run_id, done = uuid.uuid4(), Future[Any]()
        done.set_result(
            run_task_sync(
                task,
                run_id,
                parameters=parameters,
                wait_for=wait_for,
                return_type="state",
                dependencies=dependencies,
            )
        )
        return PrefectConcurrentFuture(task_run_id=run_id, wrapped_future=done)
