"""Running a flow from this process, on the configured Prefect server or on a temporary one."""

import importlib
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

# A failed run gets one message from us. Prefect's own log still reaches its server.
os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")

import filelock
from prefect import get_client, settings
from prefect.client.schemas.filters import FlowRunFilter
from prefect.events.worker import EventsWorker
from prefect.logging.handlers import APILogWorker
from prefect.states import State

_STARTUP_SECONDS = 180
_RECORDING_SECONDS = 10
_SLOW_IMPORTS = ("great_expectations", "dbt.cli.main")


def run_flow(name: str, study: str) -> None:
    module = f"gnorms.flows.{name}"
    with _server(module):
        state = getattr(importlib.import_module(module), name)(study, return_state=True)
        _wait_until_recorded(state)
    # Under a notebook's event loop this would otherwise return a coroutine, and hide a failure.
    state.result(_sync=True)


@contextmanager
def _server(flow_module: str) -> Iterator[None]:
    if _configured_server_answers():
        yield
        return
    from prefect.server.api.server import SubprocessASGIServer

    server = SubprocessASGIServer()
    home = settings.PREFECT_HOME.value()
    home.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL", "1")
    try:
        # Two servers that create Prefect's database at once corrupt it.
        with filelock.FileLock(home / "gnorms-startup.lock"), ThreadPoolExecutor(1) as pool:
            starting = pool.submit(server.start, _STARTUP_SECONDS)
            for module in (flow_module, *_SLOW_IMPORTS):
                importlib.import_module(module)
            starting.result()
        with settings.temporary_settings({settings.PREFECT_API_URL: server.api_url}):
            try:
                yield
            finally:
                # Only on a thread with no event loop do these wait until they are done.
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(APILogWorker.drain_all).result()
                    pool.submit(EventsWorker.drain_all).result()
    finally:
        server.stop()


def _configured_server_answers() -> bool:
    if not settings.PREFECT_API_URL.value():
        return False
    no_retries = settings.temporary_settings({settings.PREFECT_CLIENT_MAX_RETRIES: 0})
    with no_retries, get_client(sync_client=True) as client:
        return client.api_healthcheck() is None


def _wait_until_recorded(state: State) -> None:
    """A server records tasks in the background, and loses them if it is stopped too soon."""
    EventsWorker.instance().wait_until_empty()
    run = FlowRunFilter.model_validate({"id": {"any_": [state.state_details.flow_run_id]}})
    deadline = time.monotonic() + _RECORDING_SECONDS
    with get_client(sync_client=True) as client:
        while time.monotonic() < deadline:
            tasks = client.read_task_runs(flow_run_filter=run)
            ended = [task.state for task in tasks if task.state and task.state.is_final()]
            last_seen = state.is_failed() or any(task.name == "report" for task in tasks)
            if len(ended) == len(tasks) and last_seen:
                return
            time.sleep(0.2)
