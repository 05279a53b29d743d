"""How often the monitor raises an alarm within a year.

python -m benchmarks.monitor_calibration
"""

from datetime import date

import numpy as np
import pandas as pd

from benchmarks.repeated import rate
from gnorms.norms.monitor import Watch
from gnorms.stats.inference import FALSE_VERDICT_LIMIT
from gnorms.stats.sequential import BASELINE_WEEKS, boundary, wandering

LOOKS, DAILY_WANDER = 52, 0.03
WEEKS = BASELINE_WEEKS + LOOKS


def year(
    rng: np.random.Generator,
    autocorrelation: float,
    growth: float = 1,
    fall: float = 0,
    step: int = 1,
) -> Watch:
    """About 2,000 posts a week, unevenly, with weeks lost. Separation moves every `step` days."""
    truth = DAILY_WANDER * wandering(rng, 1, 7 * WEEKS // step, autocorrelation).reshape(
        WEEKS, -1
    ).mean(1)
    is_new = np.arange(WEEKS) >= BASELINE_WEEKS
    posts = 2000 * np.exp(0.4 * rng.normal(size=WEEKS)) * np.where(is_new, growth, 1)
    she, he = 0.24 * posts, 0.76 * posts
    auc = 0.72 + truth - fall * is_new + rng.normal(size=WEEKS) * np.sqrt((1 / she + 1 / he) / 12)
    weekly = pd.DataFrame(
        {"n_she": she, "n_he": he, "auc": auc, "spread": 1 / she + 1 / he},
        range(-BASELINE_WEEKS, LOOKS),
    )
    lost = rng.choice(weekly.index, 4, replace=False)
    return Watch.of(date(2020, 1, 6), LOOKS, LOOKS, weekly.drop(lost))


def alarms(years: int, **truth: float) -> pd.Series:
    rng = np.random.default_rng(1)
    return pd.Series([year(rng, **truth).alarm is not None for _ in range(years)])


def main() -> None:
    print(f"The boundary for {LOOKS} looks is {boundary(LOOKS):.2f}.\n")
    print("| Truth | Years with an alarm |\n| --- | --- |")
    truths = {
        "No change, no autocorrelation": {"autocorrelation": 0},
        "No change, 0.8 from day to day": {"autocorrelation": 0.8},
        "No change, 0.5 from week to week": {"autocorrelation": 0.5, "step": 7},
        "No change, 0.8 from week to week": {"autocorrelation": 0.8, "step": 7},
        "The same, with ten times the posts later": {
            "autocorrelation": 0.8,
            "step": 7,
            "growth": 10,
        },
        "The same, with a tenth": {"autocorrelation": 0.8, "step": 7, "growth": 0.1},
        "A fall of 0.04, no autocorrelation": {"autocorrelation": 0, "fall": 0.04},
        "A fall of 0.04, 0.8 from day to day": {"autocorrelation": 0.8, "fall": 0.04},
    }
    for name, truth in truths.items():
        print(
            f"| {name} | "
            f"{rate(alarms(2000, **truth), None if 'fall' in truth else FALSE_VERDICT_LIMIT)} |"
        )


if __name__ == "__main__":
    main()
