"""Reproduce the robust estimates from the series and their history. Needs numpy and pandas."""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

# Each estimate's series, and whether it is taken beside a linear trend.
TESTS = {
    "robust.separation": ("separation", False),
    "robust.separation_trend": ("separation", True),
    "robust.separation_cosine": ("separation", False),
    "robust.adherence": ("adherence", True),
    "robust.level": ("level", False),
    "robust.share": ("share", False),
}
# The mixes of noise: the share of a period's own noise that does not shrink with its texts, the
# share of all noise that wanders, and the days in which that fades.
MIXES = list(
    itertools.product(
        (0, 0.2, 0.5, 0.8), (0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9), (4, 10, 25, 60, 150)
    )
)


def regressors(days: np.ndarray, steps: list, period: int, trend: np.ndarray | None) -> np.ndarray:
    after = [((days - step) / period + 1).clip(0, 1) for step in (0, *steps)]
    return np.column_stack([np.ones(len(days)), *after, *([] if trend is None else [trend / 365])])


def covariance(rows: pd.DataFrame, mix: tuple, usual_variance: float) -> np.ndarray:
    (unshrinking, wandering, memory), days = mix, rows["days"].to_numpy()
    own = (1 - unshrinking) / rows["weight"].to_numpy() / usual_variance + unshrinking
    return (1 - wandering) * np.diag(own) + wandering * np.exp(-abs(days[:, None] - days) / memory)


def least_squares(x: np.ndarray, y: np.ndarray, noise: np.ndarray) -> tuple[np.ndarray, float]:
    """Generalised least squares: the coefficients' weights on y, and the squares left over."""
    weighted = np.linalg.solve(noise, x)
    solver = np.linalg.solve(x.T @ weighted, weighted.T)
    residuals = y - x @ solver @ y
    return solver, residuals @ np.linalg.solve(noise, residuals)


def step(rows: pd.DataFrame, history: pd.DataFrame, design: dict, trend: bool) -> tuple:
    """The step in the window, under the mixes that fit the whole history."""
    period, others = {"day": 1, "week": 7}[design["period"]], design["other_steps"]
    rows = rows.assign(days=rows["position"] * period)
    whole = pd.concat([rows, history] if len(history) else [rows])
    days, y = whole["days"].to_numpy(), whole["value"].to_numpy()
    inside = days.clip(rows["days"].min(), rows["days"].max())
    x = np.column_stack(
        [regressors(days, others, period, inside if trend else None), days == inside]
    )
    x = np.linalg.svd(x, full_matrices=False)[0][:, : np.linalg.matrix_rank(x)]
    usual, df, fits, candidates = np.median(1 / whole["weight"]), len(y) - x.shape[1], [], []
    for mix in MIXES:
        noise = covariance(whole, mix, usual)
        squares = least_squares(x, y, noise)[1]
        volumes = [np.linalg.slogdet(one)[1] for one in (noise, x.T @ np.linalg.solve(noise, x))]
        fits.append(-(sum(volumes) + df * np.log(squares)) / 2)  # the restricted likelihood
        candidates.append(covariance(rows, mix, usual) * squares / df)
    chance = np.exp(np.array(fits) - max(fits))
    chance /= chance.sum()

    days, y, kept = rows["days"].to_numpy(), rows["value"].to_numpy(), [0]
    for other in sorted(others, key=abs):  # those in the window, four periods or more apart
        apart = abs(np.searchsorted(days, other) - np.searchsorted(days, kept)).min()
        kept += [other] * bool(days[0] < other <= days[-1] and apart >= 4)
    x = regressors(days, kept[1:], period, days if trend else None)
    solver, squares = least_squares(x, y, np.tensordot(chance, np.array(candidates), 1))
    variance = 1 / (chance @ (1 / (np.array(candidates) @ solver[1] @ solver[1])))
    return solver[1] @ y, np.sqrt(variance * max(squares / (len(y) - x.shape[1]), 1))


def cosine_step(rows: pd.DataFrame, design: dict, trend: bool) -> tuple:
    """Weighted least squares in the window alone, with an error from the slowest cosines."""
    position, root = rows["position"].to_numpy(), np.sqrt(rows["weight"].to_numpy())
    x = np.column_stack([np.ones(len(rows)), position >= 0, *([position] if trend else [])])
    x, y = x * root[:, None], rows["value"].to_numpy() * root
    solver = np.linalg.pinv(x)
    phase = (position - design["first_position"] + 0.5) / design["periods"]
    waves = np.cos(np.pi * np.outer(np.arange(1, design["cosines"] + 1), phase)) * solver[1]
    waves -= waves @ x @ solver
    variance = ((waves @ y) ** 2).sum() * (solver[1] @ solver[1]) / (waves**2).sum()
    return solver[1] @ y, np.sqrt(variance)


def reproduce(name: str, design: dict, data: str) -> tuple:
    measure, trend = TESTS[name]
    rows = pd.read_csv(f"{data}series.csv").query(f"measure == '{measure}'")
    # Results that have no history in their design took all their errors from cosines.
    if name.endswith("cosine") or "other_steps" not in design:
        return cosine_step(rows, design, trend)
    history = pd.read_csv(f"{data}history.csv")
    return step(rows, history[history["measure"] == measure], design, trend)


def main() -> None:
    here = Path(__file__).parent
    results = json.loads((here / "results.json").read_text("utf-8"))
    checked = 0
    for number, event in enumerate(results.get("events", [results]), 1):
        data = f"{here}/data/" + f"event_{number}_" * (number > 1)
        print(f"Event on {event['design']['event']}")
        # The first event's estimates are also those at the top.
        for one in (results if number == 1 else event)["estimates"]:
            if one["id"] in TESTS:
                estimate, se = reproduce(one["id"], event["design"], data)
                print(f"{one['id']:<26}{estimate:+.6f} (standard error {se:.6f})")
                if not np.allclose([estimate, se], [one["estimate"], one["se"]], 1e-6, 1e-9):
                    sys.exit("That differs from results.json.")
                checked += 1
    print("These agree with results.json." if checked else "The study has no estimates.")


if __name__ == "__main__":
    main()
