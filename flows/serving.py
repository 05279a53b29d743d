"""A Prefect server, its UI, and each study's deployments and schedules, in one process."""

import os
import re
import signal
import sys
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

from . import access, studies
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
    access.bypass_proxies()
    secret = access.lasting_secret(port)
    options = access.server_settings(secret) | {"PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "0"}
    with suppress(KeyboardInterrupt), starting_server(port, options) as wait:
        address = wait()
        os.environ.update(PREFECT_API_URL=address, PREFECT_API_AUTH_STRING=secret)
        with access.using_own_server(address, secret):
            print(
                f"Prefect's UI is at {address.removesuffix('/api')}. Stop with Ctrl-C.",
                _password_line(secret, port),
                sep="\n",
                flush=True,
            )
            serve(
                *(one for study in opened for one in _deployments(study, every)),
                print_starting_message=False,
            )


def _password_line(secret: str, port: int) -> str:
    if settings.PREFECT_SERVER_API_AUTH_STRING.value():
        return "Its password is your PREFECT_SERVER_API_AUTH_STRING."
    # Others may be able to read a log file.
    shown = f"{secret}, and is kept " if sys.stdout.isatty() else ""
    return f"Its password is {shown}in {access.secret_file(port)}"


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
