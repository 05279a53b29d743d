"""Many seeded runs, on every core. Each is appended to a file, so a stopped benchmark goes on."""

import argparse
import json
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd

from gnorms.stats.inference import rate_interval


def add_options(parser: argparse.ArgumentParser, name: str) -> None:
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--results", type=Path, default=Path(f"benchmarks/results/{name}.jsonl"))


def run_all(
    run: Callable[[list], dict], jobs: list[list], options: argparse.Namespace
) -> pd.DataFrame:
    options.results.parent.mkdir(parents=True, exist_ok=True)
    options.results.touch()
    lines = [line for line in options.results.read_text().splitlines() if line.endswith("}")]
    done = [json.loads(line) for line in lines]
    finished = {tuple(result["job"]) for result in done}
    waiting = [job for job in jobs if tuple(job) not in finished]
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with (
        ProcessPoolExecutor(options.workers, get_context("spawn")) as pool,
        options.results.open("a") as file,
    ):
        file.write("\n")  # ends a line that a stop cut short
        for result in pool.map(run, waiting):
            done.append(result)
            print(json.dumps(result), file=file, flush=True)
    return pd.DataFrame(done)


def rate(hits: pd.Series, limit: float | None = None, target: float | None = None) -> str:
    """A rate misses only when its whole 95% interval is on the wrong side."""
    low, high = rate_interval(int(hits.sum()), len(hits))
    missed = (limit is not None and low > limit) or (target is not None and high < target)
    return f"{hits.mean():.1%} ({low:.0%}–{high:.0%})".replace("%–", "–") + (" ✗" if missed else "")
