"""Starting and stopping a Prefect server on this machine."""

import os
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from gnorms.errors import GnormsError, InputError

_STOPPING_SECONDS = 15


@contextmanager
def starting_server(port: int, settings: Mapping[str, str]) -> Iterator[Callable[[], str]]:
    """Yield a function that waits for it, and returns its API's address. Port 0 is any."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError as error:
            raise InputError(
                f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
            ) from error
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}/api"
    process = subprocess.Popen(
        [sys.executable, "-m", "gnorms.flows.server_process", str(port)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={
            # By default any web page that the user has open could start runs, and so run code.
            "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": f"http://127.0.0.1:{port},http://localhost:{port}",
            "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
            **os.environ,
            **settings,
            "PREFECT_API_URL": address,
        },
        # Ctrl-C must not reach it before the runs have told it how they ended.
        start_new_session=True,
    )
    assert process.stdin and process.stdout
    ready = process.stdout

    def wait() -> str:
        if ready.read(5) != b"ready":
            raise GnormsError("Prefect's server did not start. Its message is above.")
        return address

    try:
        yield wait
    finally:
        process.stdin.close()
        try:
            process.wait(_STOPPING_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
        ready.close()
