"""Whole commands, each in a new process, so that start-up counts."""

import json
import subprocess
import sys
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.speed.timing import Row, timed
from gnorms.results import Results
from gnorms.simulate.posts import Corpus, simulate_posts
from gnorms.simulate.scenarios import EVENT, SCENARIOS
from gnorms.simulate.studies import write_study
from gnorms.store.study import Study, StudyFolder

ROUTES = {
    "`gnorms run`": ("-m", "gnorms", "run"),
    "`gnorms.run`": ("-c", "import gnorms, sys; gnorms.run(sys.argv[1])"),
}


def python(*arguments: object) -> bytes:
    return subprocess.check_output([sys.executable, "-W", "ignore", *map(str, arguments)])


def stage_seconds(study: Path) -> dict[str, float]:
    files = StudyFolder(study).stage("").glob("*/done.json")
    return {file.parent.name: json.loads(file.read_text())["seconds"] for file in files}


def whole_study(folder: StudyFolder) -> Iterator[Row]:
    settings = Study.open(folder.root).settings
    files = str(folder.resolve(settings.input.paths[0]))
    peer, printed = timed(lambda: python("-m", "benchmarks.speed.plain_study", files))
    plain = json.loads(printed)
    for route, command in ROUTES.items():
        with TemporaryDirectory() as scratch:
            (Path(scratch) / "study.toml").write_text(
                f'study = "norms"\nevent = {settings.event}\neffort = "standard"\n'
                f"window = [{settings.window[0]}, {settings.window[1]}]\n"
                f"[input]\npaths = [{json.dumps(files)}]\n"
            )
            ours, _ = timed(partial(python, *command, scratch))
            again, _ = timed(partial(python, *command, scratch))
            results = Results.read(Path(scratch) / "out")
            file = Path(scratch) / "study.toml"
            file.write_text(f"events = [{settings.event + timedelta(32)}]\n{file.read_text()}")
            another, _ = timed(partial(python, *command, scratch))
        model = next(one for one in results.models if one["selected"])
        quality = (
            f"AUC {model['auc']:.3f} against {plain['auc']:.3f}, "
            f"on {model['n']:,.0f} and {plain['kept']:,} texts"
        )
        yield Row(f"Whole study, {route}", "A plain script", ours, peer, 4, quality)
        yield Row("The same, with nothing new", "The first run", again, ours, 20)
        yield Row("The same, with another event", "The first run", another, ours, 4)


def small_study(_: StudyFolder) -> Iterator[Row]:
    for route, command in ROUTES.items():
        with TemporaryDirectory() as scratch:
            write_study(Path(scratch), Corpus(SCENARIOS["effect"], 30), "quick")
            first, _ = timed(partial(python, *command, scratch))
            again, _ = timed(partial(python, *command, scratch))
            outside = first - sum(stage_seconds(Path(scratch)).values())
        step = f"22,000 simulated posts with nothing new, {route}"
        yield Row(step, "The first run", again, first, 20, f"{outside:.1f} s is outside its stages")


def new_day(_: StudyFolder) -> Iterator[Row]:
    """`gnorms ingest`, with a file for each earlier month."""
    *earlier, (_, day) = simulate_posts(Corpus(SCENARIOS["null"], 5_000, 0.03))
    months = {
        month: pa.concat_tables(table for _, table in days)
        for month, days in groupby(earlier, lambda dated: f"{dated[0]:%Y-%m}")
    }
    for history, count in (("a month", 1), ("two years", len(months))):
        with TemporaryDirectory() as scratch:
            study = Path(scratch)
            (study / "study.toml").write_text(
                f'study = "norms"\nevent = {EVENT}\n[input]\npaths = ["*.parquet"]\n'
            )
            for month in list(months)[-count:]:
                pq.write_table(months[month], study / f"{month}.parquet")
            ingest = partial(python, "-m", "gnorms", "ingest", study)
            first, _ = timed(ingest)
            pq.write_table(day, study / "today.parquet")
            added, _ = timed(ingest)
            quality = f"{sum(stage_seconds(study).values()):.1f} s is in its stages"
        step = f"One day of 5,000 posts into {history}"
        yield Row(step, "The first ingestion", added, first, None, quality)
