"""How often each profile finds what is not there, and misses what is.

python -m benchmarks.calibration [scores] [models] [real] [--study FOLDER]
"""

import argparse
from pathlib import Path

import pandas as pd

from benchmarks.repeated import add_options, rate, run_all
from gnorms.norms.verdict import AT_THE_EVENT

SCENARIOS = "null composition shift drift leak trend topic account story season effect swap"
REAL_CHANGES = ("effect", "swap")
POSTS_PER_DAY = {True: 250, False: 100}  # with a real change, and without
ALSO_AT_HALF = ("trend", "account", "story", "season")
FALSE_LIMIT, POWER_TARGET = 0.075, 0.8


def planned(options: argparse.Namespace) -> list[list]:
    jobs = []
    if "scores" in options.parts:
        settings = [(size, rho) for size in ("full", "thin") for rho in (0, 0.8, 0.95)]
        jobs += [["null_scores", *setting, seed] for seed in range(200) for setting in settings]
    if "models" in options.parts:
        jobs += [
            ["trained", name, seed, strength, POSTS_PER_DAY[name in REAL_CHANGES]]
            for seed in range(options.runs)
            for name in options.scenarios
            for strength in ((1, 0.5) if name in ALSO_AT_HALF else (1,))
        ]
    if "real" in options.parts and options.study:
        jobs += [["shuffled", str(options.study), seed] for seed in range(100)]
    return jobs


def run(job: list) -> dict:
    from benchmarks import calibration_runs

    return {"job": job, **getattr(calibration_runs, job[0])(*job[1:])}


def table_row(name: str, runs: pd.DataFrame, limit: float = FALSE_LIMIT) -> str:
    at_event, paper = runs["verdict"].isin(AT_THE_EVENT), runs["paper_p"] < 0.05
    real_change = name.strip("`") in REAL_CHANGES
    verdict = rate(at_event, None if real_change else limit)
    if name == "`effect`":
        verdict = rate(runs["verdict"] == "weaker", target=POWER_TARGET)
    adherence = ""
    if "adherence" in runs and runs["adherence"].notna().all():
        moved = runs["adherence"].isin(["fell"] if real_change else ["fell", "rose"])
        adherence = rate(
            moved, limit if name == "`drift`" else None, POWER_TARGET if name == "`swap`" else None
        )
    cells = [
        name,
        len(runs),
        verdict,
        f"{(runs['step_p'] < 0.05).mean():.0%}",
        adherence,
        rate(paper, None if real_change else limit),
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


def name_of(job: list) -> str:
    if job[0] == "null_scores":
        return f"Scores, {job[1]}, autocorrelation {job[2]}"
    return (
        f"`{job[1]}`" + ", half" * (job[3] != 1) if job[0] == "trained" else "Real posts, shuffled"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["scores", "models", "real"])
    parser.add_argument("--study", type=Path, help="a finished study of real posts")
    parser.add_argument(
        "--runs", type=int, default=30, help="for each scenario with trained models"
    )
    parser.add_argument("--scenarios", nargs="+", default=SCENARIOS.split())
    add_options(parser, "calibration")
    options = parser.parse_args()
    results = run_all(run, planned(options), options)
    print("| Truth | Runs | Robust verdict | Its plain step | Adherence | Paper's baseline |")
    print("| --- | --: | --- | --: | --- | --- |")
    for name, runs in results.groupby(results["job"].map(name_of), sort=False):
        print(table_row(name, runs))


if __name__ == "__main__":
    main()
