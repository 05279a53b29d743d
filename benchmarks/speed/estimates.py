"""Regressions and matching."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyfixest

import gnorms
from benchmarks.speed.timing import Row, timed
from gnorms.store.study import StudyFolder

MATCHIT = """
rows <- read.csv(commandArgs(TRUE)[1])
library(MatchIt)
seconds <- system.time(found <- matchit(
    treated ~ score, rows, distance = rows$score, caliper = %f, std.caliper = FALSE
))[["elapsed"]]
cat(seconds, sum(found$weights) / 2)
"""


def regressions(_: StudyFolder) -> Iterator[Row]:
    rng, size = np.random.default_rng(0), 1_200_000
    days = np.where(rng.random(size) < 0.17, 0, 365) + rng.integers(365, size=size)
    rows = pd.DataFrame(
        {"time": pd.Timestamp("2016-05-01") + pd.to_timedelta(days, "D"), "date": days % 365}
    )
    rows = rows.assign(
        author=(114_000 * rng.random(size) ** 2).astype(int), label=1 * (rng.random(size) < 0.24)
    )
    rows = rows.assign(
        score=0.2 * rows["label"] + 0.7 * rng.random(size),
        year2=1 * (days >= 365),
        after=1 * (days >= 534),
    )
    rows["follow"] = 1.0 * ((rows["score"] >= 0.5) == rows["label"])
    sides = rows[rows["year2"] == 1].groupby("author")["after"].nunique()
    stayers = rows[rows["author"].isin(sides.index[sides == 2]) | (rows["year2"] == 0)]
    for step, name, data, effects in [
        ("Baseline estimate, 1.2M posts", "paper.baseline", rows, "date"),
        ("With user effects, 114,000 users", "paper.baseline_user_fe", stayers, "date+author"),
    ]:
        # The second of two runs, so that neither pays for imports or compiling.
        for _run in range(2):
            window, formula = ("2017-05-01", "2018-04-30"), f"follow ~ year2 + after | {effects}"
            ours, found = timed(
                partial(gnorms.event_effects, rows, "2017-10-17", window, only=name)
            )
            peer, fit = timed(partial(pyfixest.feols, formula, data, vcov={"CRV1": effects}))
        yield (
            step,
            "pyfixest",
            ours,
            peer,
            f"equal to {abs(found[name].estimate - fit.coef()['after']):.0e}",
        )


def matching(_: StudyFolder) -> Iterator[Row]:
    return map(_matching, (40_000, 400_000))


def _matching(size: int) -> Row:
    if not shutil.which("Rscript"):
        raise SystemExit("This step needs R and MatchIt, such as Debian's r-cran-matchit.")
    rng = np.random.default_rng(0)
    treated = rng.random(size) < 0.3
    score = rng.normal(size=size) + 0.8 * treated
    caliper = 0.2 * score.std()
    ours, pairs = timed(lambda: gnorms.match(score, treated, caliper))
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "rows.csv"
        pd.DataFrame({"score": score, "treated": 1 * treated}).to_csv(file, index=False)
        (script := file.with_suffix(".R")).write_text(MATCHIT % caliper)
        peer, peer_pairs = map(float, subprocess.check_output(["Rscript", script, file]).split())
    return (
        f"Matching, {size:,} posts",
        "MatchIt",
        ours,
        peer,
        f"{len(pairs):,} pairs against {peer_pairs:,.0f}",
    )
