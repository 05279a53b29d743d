"""A Prefect server, its UI, and each study's deployments and schedules, in one process."""

import os
import re
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from prefect import serve, settings
from prefect.client.schemas.objects import ConcurrencyLimitConfig, ConcurrencyLimitStrategy
from prefect.deployments.runner import RunnerDeployment
from prefect.types.entrypoint import EntrypointType

from gnorms.errors import InputError
from gnorms.store.study import Study

from . import studies
from .local_server import starting_server

_DAILY = timedelta(days=1)
# Runs that fall due meanwhile would only find nothing left to do.
_ONE_AT_A_TIME = ConcurrencyLimitConfig(
    limit=1, collision_strategy=ConcurrencyLimitStrategy.CANCEL_NEW
)


def serve_studies(opened: Sequence[Study], port: int, every: timedelta) -> None:
    """Until interrupted or terminated."""
    [(name, count)] = Counter(_name(study) for study in opened).most_common(1)
    if count > 1:
        raise InputError(
            f"Two studies' folders are named `{name}`. Rename one, or serve them apart."
        )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        starting_server(port, {"PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "0"}) as wait,
    ):
        address = os.environ["PREFECT_API_URL"] = wait()
        with settings.temporary_settings({settings.PREFECT_API_URL: address}):
            print(
                f"Prefect's UI is at {address.removesuffix('/api')}. Stop with Ctrl-C.", flush=True
            )
            serve(
                *(one for study in opened for one in _deployments(study, every)),
                print_starting_message=False,
            )


def _name(study: Study) -> str:
    return re.sub(r"[/%&><]", "-", study.folder.root.name)


def _deployments(study: Study, every: timedelta) -> Iterator[RunnerDeployment]:
    intervals = {"ingest": every, study.settings.study: None, "quality": _DAILY}
    if study.settings.study == "norms":
        intervals["monitor"] = _DAILY  # it looks only at whole weeks
    for name, interval in intervals.items():
        yield RunnerDeployment.from_flow(
            getattr(studies, name),
            _name(study),
            interval=interval,
            parameters={"study": str(study.folder.root)}
            | ({"patient": True} if name == "ingest" else {}),
            concurrency_limit=_ONE_AT_A_TIME if interval else None,
            entrypoint_type=EntrypointType.MODULE_PATH,
        )
