"""Small torch jobs side by side. Cores share one small product badly, and whole jobs well."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager

import torch

from gnorms.models.device import best_device

_MOST_JOBS = 4  # each holds its own training texts
_THIS_THREAD = threading.local()


def jobs_at_once() -> int:
    return min(torch.get_num_threads(), _MOST_JOBS) if best_device().type == "cpu" else 1


@contextmanager
def side_by_side(workers: int) -> Iterator[Executor]:
    """Threads that each keep torch to one core, so that results do not depend on the cores."""
    cores, abandoned = torch.get_num_threads(), threading.Event()

    def start() -> None:
        _THIS_THREAD.abandoned = abandoned
        torch.get_num_threads()  # the first call on a thread would undo the next
        torch.set_num_threads(1)

    pool = ThreadPoolExecutor(workers, initializer=start)
    try:
        yield pool
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)  # for threads that start later


def stop_if_abandoned() -> None:
    """Ctrl-C and another job's failure reach only the main thread. A long job asks here."""
    if hasattr(_THIS_THREAD, "abandoned") and _THIS_THREAD.abandoned.is_set():
        raise CancelledError
