"""Running one task on many items: here, or on the study's Dask cluster."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from prefect import Task
from prefect.utilities.callables import get_call_parameters

from gnorms.errors import InputError
from gnorms.store.study import Study

Item = TypeVar("Item")
Result = TypeVar("Result")
_GPU = "GPU"


def spread(
    study: Study,
    task: Task[[Study, Item], Result],
    items: Sequence[Item],
    advance: Callable[[float], None] = lambda fraction: None,
    trains: Callable[[Item], bool] = lambda item: False,
) -> list[Result]:
    """Call `task(study, item)` for each. A task must be safe to repeat, as its worker may die.

    Without a cluster they take turns on this thread: torch already uses every core, and from a
    second thread it trains 1.7 times slower and Ctrl-C cannot reach it.
    """
    results: list[Result] = []
    if not (study.settings.cluster and items):
        for item in items:
            results.append(task(study, item))
            advance(len(results) / len(items))
        return results
    with _connected(study.settings.cluster) as runner:
        try:
            workers = runner.client.scheduler_info(-1)["workers"].values()
        except (OSError, ValueError) as error:
            raise InputError(
                f"`cluster`: no Dask scheduler answers at {study.settings.cluster}."
            ) from error
        if not workers:
            raise InputError(f"The cluster at {study.settings.cluster} has no workers. Start one.")
        labelled = any(_GPU in worker["resources"] for worker in workers)
        futures = [_submit(runner, task, study, item, labelled and trains(item)) for item in items]
        for future in futures:
            results.append(future.result())
            advance(len(results) / len(items))
    return results


def _connected(address: str) -> Any:
    try:
        from prefect_dask import DaskTaskRunner
    except ImportError as error:
        raise InputError(
            "`cluster` needs gnorms' `cluster` extra. Install it, here and on the workers."
        ) from error
    return DaskTaskRunner(address=address, client_kwargs={"set_as_default": False})


def _submit(runner: Any, task: Task, study: Study, item: object, on_gpu: bool) -> Any:
    import dask

    with dask.annotate(resources={_GPU: 1} if on_gpu else {}):
        return runner.submit(task, get_call_parameters(task.fn, (study, item), {}))
