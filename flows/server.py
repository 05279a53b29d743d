"""Running a flow from this process, on the configured Prefect server or on a temporary one."""

import importlib
import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

# A failed run gets one message from us. Prefect's own log still reaches its server.
os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")

import httpx
from prefect import get_client, settings
from prefect.client.schemas.filters import FlowRunFilter
from prefect.events.worker import EventsWorker
from prefect.logging.handlers import APILogWorker
from prefect.states import State

from gnorms.collector import collector_paused

from . import access
from .local_server import starting_server
from .redaction import original_of

_RECORDING_SECONDS = 10
_TEMPORARY = {
    "PREFECT_UI_ENABLED": "0",
    "PREFECT__SERVER_EPHEMERAL": "1",
    "PREFECT__SERVER_FINAL": "1",
}
_SLOW_IMPORTS = ("gnorms.flows.studies", "great_expectations", "dbt.cli.main")
_LAST_TASKS = {
    "ingest": "ingest",
    "norms": "report",
    "bias": "report",
    "monitor": "look",
    "quality": "sample",
}


def run_flow(name: str, study: str, **parameters: object) -> None:
    own = [f"gnorms.flows.{name}.findings"] if name in ("norms", "bias") else []
    with _server([*_SLOW_IMPORTS, *own]) as temporary:
        flow = getattr(importlib.import_module("gnorms.flows.studies"), name)
        state = flow(study, **parameters, return_state=True)
        EventsWorker.instance().wait_until_empty()
        if temporary:
            _wait_until_recorded(state, _LAST_TASKS[name])
    # Under a notebook's event loop this would otherwise return a coroutine, and hide a failure.
    outcome = state.result(raise_on_failure=False, _sync=True)
    if isinstance(outcome, BaseException):
        raise original_of(outcome)


@contextmanager
def _server(meanwhile: Sequence[str]) -> Iterator[bool]:
    """Yield whether it is temporary."""
    access.bypass_proxies()
    if address := access.permitted_server():
        with access.using_server(address):
            if _server_answers():
                _import_all(meanwhile)
                yield False
                return
    secret = access.new_secret()
    with starting_server(0, _TEMPORARY | access.server_settings(secret)) as wait:
        _import_all(meanwhile)
        with access.using_own_server(wait(), secret):
            try:
                yield True
            finally:
                # Only on a thread with no event loop do these wait until they are done.
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(APILogWorker.drain_all).result()
                    pool.submit(EventsWorker.drain_all).result()


def _import_all(modules: Sequence[str]) -> None:
    with collector_paused():
        for module in modules:
            importlib.import_module(module)


def _server_answers() -> bool:
    """Its health check needs no password, so it would not show that ours is refused."""
    no_retries = settings.temporary_settings({settings.PREFECT_CLIENT_MAX_RETRIES: 0})
    with no_retries, get_client(sync_client=True) as client:
        try:
            return client.hello().is_success
        except httpx.HTTPError:
            return False


def _wait_until_recorded(state: State, last_task: str) -> None:
    """A server records tasks in the background, and loses them if it is stopped too soon."""
    run = FlowRunFilter.model_validate({"id": {"any_": [state.state_details.flow_run_id]}})
    deadline = time.monotonic() + _RECORDING_SECONDS
    with get_client(sync_client=True) as client:
        while time.monotonic() < deadline:
            tasks = client.read_task_runs(flow_run_filter=run)
            ended = [task.state for task in tasks if task.state and task.state.is_final()]
            last_seen = state.is_failed() or any(task.name == last_task for task in tasks)
            if len(ended) == len(tasks) and last_seen:
                return
            time.sleep(0.1)
