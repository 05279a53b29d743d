"""Trying the method on the user's own corpus, where the truth has been arranged."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit

from gnorms.models.family import Context
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.examples import Examples
from gnorms.norms.model_specs import VERDICT_SPEC
from gnorms.norms.scored_texts import ScoredTexts
from gnorms.norms.verdict import AT_THE_EVENT, Evidence
from gnorms.norms.yardstick import Question, power_by_share
from gnorms.stats.inference import FALSE_VERDICT_LIMIT, rate_interval

FALSE_DATE_LIMIT = 0.1  # above the limit for shuffles, since some dates hold real changes


@dataclass(frozen=True)
class Validation:
    shuffles: pd.DataFrame  # one row a run: verdict, auc
    trials: pd.DataFrame  # one row for each false date and planted share

    @property
    def power(self) -> pd.DataFrame:
        return power_by_share(self.trials)

    @property
    def false_verdicts(self) -> int:
        return int(self.shuffles["verdict"].isin(AT_THE_EVENT).sum())

    @property
    def problems(self) -> list[str]:
        auc = self.shuffles["auc"]
        false_rate = rate_interval(self.false_verdicts, len(self.shuffles))[0]
        found = {
            "Shuffled labels gave a verdict too often.": false_rate > FALSE_VERDICT_LIMIT,
            "Shuffled labels could be guessed, so the answers leak.": auc.mean() - 2 * auc.sem()
            > 0.52,
            "False dates gave a verdict too often. If you know of events near them, add them to "
            "`events`.": self.power["either_low"].iloc[0] > FALSE_DATE_LIMIT,
        }
        return [problem for problem, applies in found.items() if applies]


def refit_and_score(examples: Examples, vocabulary: Vocabulary) -> np.ndarray:
    """Held-out scores from the verdict's model."""
    fitted = examples.fit(VERDICT_SPEC, Context(vocabulary))
    return expit(fitted.held_out_logits(examples.texts, examples.fold))


def examples_of(texts: pa.Table) -> tuple[Examples, Vocabulary]:
    masked = texts["masked"].combine_chunks()
    vocabulary = Vocabulary.of_texts(masked)
    return Examples.of(vocabulary.encode(masked), texts), vocabulary


def shuffle_labels(
    scored: pa.Table,
    question: Question,
    event: date,
    runs: int,
    seed: int,
    advance: Callable[[float], None],
) -> pd.DataFrame:
    """Deal the pronouns at random, refit the model, and take the verdict."""
    (examples, vocabulary), rng, rows = examples_of(scored), np.random.default_rng(seed), []
    with ScoredTexts(scored) as texts:
        window = question.place(texts, event)
        for run in range(runs):
            labels = rng.permutation(examples.labels)
            scores = refit_and_score(replace(examples, labels=labels), vocabulary)
            verdict, tests = question.verdict(texts, window, labels, scores)
            rows.append({"verdict": verdict.name, "auc": Evidence.of(tests).auc})
            advance((run + 1) / runs)
    return pd.DataFrame(rows)
