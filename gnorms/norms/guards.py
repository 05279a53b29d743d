"""What else a step may rest on: a few accounts, one person, the topics or a story."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gnorms.norms.robust import Estimator
from gnorms.results import Estimate
from gnorms.stats.inference import ONE_SIDED_Z

ACCOUNTS, STORY, TOPICS = "rests on a few accounts", "rests on a person or story", "topics changed"
WITHOUT_AUTHOR, WITHOUT_NAME = "separation_without_author_", "separation_without_name_"
_CHECKS = {
    "within_topics": "a change of topic",
    "authors_capped": "one busy account",
    "steady_words": "one story",
}


@dataclass(frozen=True)
class Doubt:
    verdict: str
    finding: str  # what the step rests on
    evidence: str  # follows "but"


def doubts(tests: Estimator, step: Estimate) -> Iterator[Doubt]:
    """Each guard that takes the step away, the most particular first."""
    for measure, guarded in _failed(tests, step, WITHOUT_AUTHOR):
        yield Doubt(
            ACCOUNTS,
            "The step rests on one account",
            f"without that account, which wrote {_left_out(tests, measure)}, it is {guarded}",
        )
    for _, guarded in _failed(tests, step, "separation_authors_capped"):
        yield Doubt(
            ACCOUNTS,
            "The step rests on a few busy accounts",
            f"with a cap on each account's weight it is {guarded}",
        )
    for measure, guarded in _failed(tests, step, WITHOUT_NAME):
        if not _is_most_of_the_corpus(tests, measure):
            yield Doubt(
                STORY,
                "The step rests on one name",
                f"without the posts that mention it, {_left_out(tests, measure)}, it is {guarded}",
            )
    within = tests.get("robust.separation_within_topics")
    if within and is_gone(step, within):
        yield Doubt(TOPICS, "The topics changed", f"within topics it is {within.estimate:+.3f}")
    for measure, guarded in _failed(tests, step, "separation_steady_words"):
        yield Doubt(
            STORY,
            "The step rests on a story that came or went",
            "without the texts that hold a word whose use doubled or halved, "
            f"{_left_out(tests, measure)}, it is {guarded}",
        )


def caveat(tests: Estimator, step: Estimate) -> str:
    """For a step that no guard has taken away: where it is not seen, and what was not checked."""
    said = [
        f" It is only {guarded} without the posts that mention one name, but those are "
        f"{_left_out(tests, measure)}."
        for measure, guarded in _failed(tests, step, WITHOUT_NAME)
    ]
    missing = [what for name, what in _CHECKS.items() if not tests.get(f"robust.separation_{name}")]
    unchecked = f" The data could not rule out {' or '.join(missing)}." if missing else ""
    return "".join(said[:1]) + unchecked


def _is_most_of_the_corpus(tests: Estimator, measure: str) -> bool:
    """A step in most of the texts, before and after, is broad, whoever they mention."""
    return min(shares_left_out(tests, measure)) > 0.5


def is_gone(step: Estimate, guarded: Estimate) -> bool:
    """Under half of the step is left, and that is not significant.

    A guard that keeps few texts is noisy, so the loss must also be more than that noise explains.
    """
    left = guarded.estimate / step.estimate
    added_noise = np.sqrt(max(guarded.se**2 - step.se**2, 0))
    is_lost = (1 - left) * abs(step.estimate) > ONE_SIDED_Z * added_noise
    return bool(left < 0.5 and is_lost and not (guarded.significant and left > 0))


def shares_left_out(tests: Estimator, measure: str) -> tuple[float, float]:
    """Of the texts before the event and after it, on the side that loses most."""
    totals = []
    for name in (measure, "separation"):
        rows = tests.measured.rows_of(name)
        rows = rows[(rows["grain"] == tests.layout.grain) & rows["side"].isin(tests.layout.sides)]
        totals.append(rows.groupby(["side", rows["position"] >= 0])["texts"].sum())
    shares = (1 - totals[0] / totals[1]).fillna(1).unstack()
    before, after = shares.loc[shares.max(axis=1).idxmax()]
    return before, after


def _failed(tests: Estimator, step: Estimate, prefix: str) -> Iterator[tuple[str, str]]:
    for measure in tests.measured.measures:
        guarded = measure.startswith(prefix) and tests.get(f"robust.{measure}")
        if guarded and is_gone(step, guarded):
            yield measure, f"{guarded.estimate:+.3f}"


def _left_out(tests: Estimator, measure: str) -> str:
    before, after = shares_left_out(tests, measure)
    return f"{before:.0%} of the texts before the event and {after:.0%} after"
