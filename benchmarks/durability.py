"""Kill runs at random moments, and check that nothing is lost or half written.

    python -m benchmarks.durability [--kills 50] [--small-disk FOLDER]

FOLDER is on a file system of about 100 MB that may be filled, such as a tmpfs.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import pandas as pd

from gnorms.simulate.posts import Corpus, simulate_posts
from gnorms.simulate.scenarios import SCENARIOS

SETTINGS = 'event = 2017-10-17\neffort = "quick"\n[input]\npaths = "data"\n'


def command(study: Path) -> list[str]:
    return [sys.executable, "-m", "gnorms", "run", str(study)]


def findings(study: Path) -> tuple:
    """Fails if `out/` is not whole."""
    out = study / "out"
    results = json.loads((out / "results.json").read_text())
    files = sorted(str(path.relative_to(out)) for path in out.rglob("*"))
    assert all(
        (out / page).read_text().rstrip().endswith("</html>")
        for page in ("report.html", "quality.html")
    )
    estimates = {one["id"]: round(one["estimate"], 9) for one in results["estimates"]}
    return results["counts"], estimates, files


def two_editions(folder: Path) -> tuple[Path, tuple, tuple, float]:
    """A study with a new file waiting, its findings before and after it, and a run's seconds."""
    study, clean = folder / "study", folder / "clean"
    (study / "data").mkdir(parents=True)
    (study / "study.toml").write_text(SETTINGS)
    posts = pd.concat(
        table.to_pandas() for _, table in simulate_posts(Corpus(SCENARIOS["effect"], 30))
    )
    posts[::2].to_csv(study / "data" / "a.csv")
    subprocess.run(command(study), check=True, capture_output=True)
    posts[::3].to_csv(study / "data" / "a.csv")
    posts[1::3].to_parquet(study / "data" / "b.parquet")
    shutil.copytree(study, clean, symlinks=True)
    started = time.monotonic()
    subprocess.run(command(clean), check=True, capture_output=True)
    return study, findings(study), findings(clean), time.monotonic() - started


def stage_in_progress(study: Path) -> str:
    stages = (study / ".gnorms" / "stages").iterdir()
    return next(
        (stage.name for stage in stages if not (stage / "done.json").exists()), "between stages"
    )


def survive_kills(folder: Path, kills: int, seed: int) -> Counter:
    """Each series of kills starts afresh, and goes on until a run ends. Returns where they fell."""
    waiting, before, after, seconds = two_editions(folder)
    rng, fell, study = random.Random(seed), Counter(), folder / "killed"
    while fell.total() < kills:
        shutil.rmtree(study, ignore_errors=True)
        shutil.copytree(waiting, study, symlinks=True)
        while findings(study) != after:
            process = subprocess.Popen(command(study), stdout=subprocess.DEVNULL)
            # Until it has a lock, a run has touched nothing.
            _wait_for_start(process, study)
            try:
                assert (
                    process.wait(rng.uniform(0, seconds / 2) if fell.total() < kills else None) == 0
                )
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
                fell[stage_in_progress(study)] += 1
            assert findings(study) in (before, after)
    return fell


def _wait_for_start(process: subprocess.Popen, study: Path) -> None:
    lock = study / ".gnorms" / "run.lock"
    lock.unlink(missing_ok=True)
    while process.poll() is None and not lock.exists():
        time.sleep(0.01)


def survive_a_full_disk(folder: Path, disk: Path) -> Counter:
    """Leave ever more room, until a run ends. Returns the stages that ran out."""
    waiting, before, after, _ = two_editions(folder)
    study, filler, ran_out = disk / "study", disk / "filler", Counter()
    shutil.copytree(waiting, study, symlinks=True)
    try:
        for room in (int(1.6**step * 10_000) * bool(step) for step in range(30)):
            filler.unlink(missing_ok=True)
            with filler.open("wb") as file:
                os.posix_fallocate(file.fileno(), 0, max(shutil.disk_usage(disk).free - room, 1))
            result = subprocess.run(command(study), capture_output=True, text=True, check=False)
            if not result.returncode:
                break
            assert result.stderr.startswith("Error: The disk is full"), result.stderr
            assert findings(study) in (before, after)
            ran_out[stage_in_progress(study)] += 1
        assert findings(study) == after
    finally:
        shutil.rmtree(study)
        filler.unlink()
    return ran_out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--small-disk", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.small_disk:
            print(
                "Full disks survived:",
                dict(survive_a_full_disk(Path(scratch) / "disk", options.small_disk)),
                flush=True,
            )
        if options.kills:
            print("Kills survived:", dict(survive_kills(Path(scratch) / "kills", options.kills, 0)))


if __name__ == "__main__":
    main()
