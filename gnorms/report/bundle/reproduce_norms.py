"""Reproduce the robust estimates from data/series.csv. Needs numpy and pandas."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

# Each estimate's series, and whether it is taken beside a linear trend.
TESTS = {
    "robust.separation": ("separation", False),
    "robust.separation_trend": ("separation", True),
    "robust.adherence": ("adherence", True),
    "robust.level": ("level", False),
    "robust.share": ("share", False),
}


def step(rows: pd.DataFrame, design: dict, trend: bool) -> tuple[float, float]:
    """Weighted least squares, with an error from the residuals' slowest cosines."""
    position, root = rows["position"].to_numpy(), np.sqrt(rows["weight"].to_numpy())
    x = np.column_stack([np.ones(len(rows)), position >= 0, *([position] if trend else [])])
    x, y = x * root[:, None], rows["value"].to_numpy() * root
    solver = np.linalg.pinv(x)
    phase = (position - design["first_position"] + 0.5) / design["periods"]
    waves = np.cos(np.pi * np.outer(np.arange(1, design["cosines"] + 1), phase)) * solver[1]
    waves -= waves @ x @ solver
    return solver[1] @ y, np.sqrt(
        ((waves @ y) ** 2).sum() * (solver[1] @ solver[1]) / (waves**2).sum()
    )


def main() -> None:
    here = Path(__file__).parent
    results = json.loads((here / "results.json").read_text("utf-8"))
    checked = 0
    for number, event in enumerate(results.get("events", [results]), 1):
        series = pd.read_csv(here / "data" / f"{f'event_{number}_' * (number > 1)}series.csv")
        print(f"Event on {event['design']['event']}")
        # The first event's estimates are also those at the top.
        for one in (results if number == 1 else event)["estimates"]:
            if one["id"] in TESTS:
                measure, trend = TESTS[one["id"]]
                estimate, se = step(series[series["measure"] == measure], event["design"], trend)
                print(f"{one['id']:<26}{estimate:+.6f} (standard error {se:.6f})")
                if not np.allclose([estimate, se], [one["estimate"], one["se"]], 1e-6, 1e-12):
                    sys.exit("That differs from results.json.")
                checked += 1
    print("These agree with results.json." if checked else "The study has no estimates.")


if __name__ == "__main__":
    main()
