"""Trying the method on the user's own corpus, where the truth has been arranged."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.analysis import verdict_for
from gnorms.norms.examples import Examples
from gnorms.norms.refitting import measures_of, refit_and_score
from gnorms.norms.series import Layout
from gnorms.norms.verdict import AT_THE_EVENT, Evidence
from gnorms.stats.inference import FALSE_VERDICT_LIMIT, rate_interval

_WEAKENINGS = (0.0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0)  # of the model's lead on chance


@dataclass(frozen=True)
class Validation:
    shuffles: pd.DataFrame  # one row a run: verdict, auc
    power: pd.DataFrame  # one row for each planted size
    false_dates: pd.DataFrame

    @property
    def false_verdicts(self) -> int:
        return int(self.shuffles["verdict"].isin(AT_THE_EVENT).sum())

    @property
    def problems(self) -> list[str]:
        runs, auc = len(self.shuffles), self.shuffles["auc"]
        found = {
            "Shuffled labels gave a verdict too often.": rate_interval(self.false_verdicts, runs)[0]
            > FALSE_VERDICT_LIMIT,
            "Shuffled labels could be guessed, so the answers leak.": auc.mean() - 2 * auc.sem()
            > 0.52,
            "Shuffled weeks gave a verdict too often.": self.power["either_low"].iloc[0]
            > FALSE_VERDICT_LIMIT,
        }
        return [problem for problem, applies in found.items() if applies]


def shuffle_labels(
    texts: pd.DataFrame,
    examples: Examples,
    vocabulary: Vocabulary,
    layout: Layout,
    runs: int,
    seed: int,
    advance: Callable[[float], None],
) -> pd.DataFrame:
    """Deal the pronouns at random, refit the linear models, and take the verdict."""
    rng, rows, kept = np.random.default_rng(seed), [], texts["evaluated"].to_numpy()
    for run in range(runs):
        labels = rng.permutation(examples.labels)
        scores = refit_and_score(replace(examples, labels=labels), vocabulary)
        measures = measures_of(texts.assign(label=labels)[kept], {"separation": scores[kept]})
        rows.append(
            {
                "verdict": verdict_for(measures, layout)[0].name,
                "auc": Evidence.of(measures, layout).auc,
            }
        )
        advance((run + 1) / runs)
    return pd.DataFrame(rows)


def power_curve(
    texts: pd.DataFrame, layout: Layout, runs: int, seed: int, advance: Callable[[float], None]
) -> pd.DataFrame:
    """How often a fall of known size is found, with the study's own scores.

    Shuffling whole weeks removes any real change and keeps their unevenness. Dealing the pronouns
    at random in a share q of later posts then takes q of the model's lead on chance.
    """
    rng = np.random.default_rng(seed)
    rows: list[dict[str, float]] = []
    texts = texts[texts["evaluated"]]
    scores = {"separation": texts["score"].to_numpy()}
    own_side = replace(layout, comparison="none")
    lead = Evidence.of(measures_of(texts, scores), own_side).auc - 0.5
    for weakening in _WEAKENINGS:
        results = []
        for _ in range(runs):
            planted = _weaken(_shuffle_weeks(texts, layout, rng), weakening, rng)
            verdict, estimates = verdict_for(measures_of(planted, scores), layout)
            step = estimates.get("robust.separation")
            results.append(
                (verdict.name, step.estimate if step else np.nan, bool(step and step.high < 0))
            )
            advance((len(rows) + len(results) / runs) / len(_WEAKENINGS))
        outcome = pd.DataFrame(results, columns=["verdict", "estimate", "step_found"])
        weaker, either = (
            int(outcome["verdict"].isin(names).sum()) for names in (["weaker"], AT_THE_EVENT)
        )
        low, high = rate_interval(weaker, runs)
        rows.append(
            {
                "planted": -weakening * lead + 0.0,
                "found": outcome["estimate"].mean(),
                "step_power": outcome["step_found"].mean(),
                "power": weaker / runs,
                "low": low,
                "high": high,
                "either": either / runs,
                "either_low": rate_interval(either, runs)[0],
            }
        )
    return pd.DataFrame(rows)


def _shuffle_weeks(texts: pd.DataFrame, layout: Layout, rng: np.random.Generator) -> pd.DataFrame:
    """The same order on every side, so that what the sides share still cancels."""
    window, offsets = layout.window, texts["day_offset"].to_numpy()
    whole = np.arange(-(window.days_before // 7), (window.days - window.days_before) // 7)
    moves = pd.Series(7 * (rng.permutation(whole) - whole), whole)
    return texts.assign(day_offset=offsets + moves.reindex(offsets // 7, fill_value=0).to_numpy())


def _weaken(texts: pd.DataFrame, share: float, rng: np.random.Generator) -> pd.DataFrame:
    later = (texts["side"] == "event") & (texts["day_offset"] >= 0)
    rows = np.flatnonzero(later & (rng.random(len(texts)) < share))
    labels = texts["label"].to_numpy().copy()
    labels[rows] = rng.permutation(labels[rows])
    return texts.assign(label=labels)
