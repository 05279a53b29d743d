import time
from collections.abc import Callable
from typing import Any

Row = tuple[str, str, float, float, str]  # step, peer, our seconds, the peer's, quality


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result
