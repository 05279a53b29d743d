"""Watching separation week by week, with a frozen model."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from safetensors.numpy import load_file, save_file

from gnorms import sql
from gnorms.errors import UnsupportedError
from gnorms.models.linear import LinearModel, Split, fit_logistic
from gnorms.models.metrics import has_both_classes
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.comparison import choose_layout
from gnorms.norms.guards import Doubt, doubts
from gnorms.norms.robust import Estimator
from gnorms.norms.scored_texts import ScoredTexts
from gnorms.stats.sequential import BASELINE_WEEKS, boundary, standardised_path

TRAINING_WEEKS = 13  # the fewest, before the baseline
_FEWEST_TRAINING_POSTS, _FEWEST_WEEKLY_POSTS, _FEWEST_BASELINE_WEEKS = 500, 5, 20


@dataclass(frozen=True)
class Frozen:
    """Trained on posts from before the baseline.

    The study's own models were trained among the baseline's weeks, so they would do better there
    than in any later week, and that alone would raise the alarm.
    """

    vocabulary: Vocabulary
    model: LinearModel

    @classmethod
    def train(cls, texts: pa.Table) -> "Frozen":
        labels, held_back = texts["label"].to_numpy(), np.arange(len(texts)) % 8 == 0
        if len(texts) < _FEWEST_TRAINING_POSTS or not all(
            has_both_classes(labels[rows]) for rows in (held_back, ~held_back)
        ):
            raise UnsupportedError(
                f"It needs {_FEWEST_TRAINING_POSTS} posts to train on from before its baseline of "
                f"{BASELINE_WEEKS} weeks, and has {len(texts):,}."
            )
        masked = texts["masked"].combine_chunks()
        vocabulary = Vocabulary.of_texts(masked)
        split = Split(np.flatnonzero(~held_back), np.flatnonzero(held_back))
        return cls(vocabulary, fit_logistic(vocabulary.encode(masked), labels, [split])[0])

    def save(self, folder: Path) -> None:
        self.vocabulary.save(folder)
        save_file(vars(self.model), folder / "model.safetensors")

    @classmethod
    def load(cls, folder: Path) -> "Frozen":
        return cls(Vocabulary.load(folder), LinearModel(**load_file(folder / "model.safetensors")))

    def score(self, batches: Iterable[pa.RecordBatch]) -> pa.Table:
        """The evaluated texts, with their `score` and their share of `new_words`."""
        scored = []
        for batch in batches:
            texts = self.vocabulary.encode(batch["masked"])
            new = texts.keep_tokens(texts.ids == 1).lengths / texts.lengths
            own = batch.append_column("score", pa.array(self.model.logits(texts)))
            scored.append(own.append_column("new_words", pa.array(new)).filter(batch["evaluated"]))
        if not sum(map(len, scored)):
            raise UnsupportedError("There are no posts in its baseline.")
        return pa.Table.from_batches(scored)


def by_week(scored: pa.Table) -> pd.DataFrame:
    """The weight of texts about each gender, the AUC, and the share of words new to the model."""
    with sql.connect() as connection:
        connection.register("scored", scored)
        cells = connection.sql(sql.macro("auc_cells", "scored", ["week"])).df().set_index("week")
    new_words = scored.select(["week", "new_words"]).to_pandas().groupby("week").mean()
    return cells[["n_she", "n_he", "auc", "spread"]].join(new_words)


def guarded(watch: "Watch", scored: pa.Table) -> "Watch":
    """With the study's guards applied to any alarm, as if the start were an event."""
    if (alarm := watch.alarm) is None:
        return watch
    with ScoredTexts(scored) as texts:
        window = texts.place(watch.start, date.min, date.max)
        measured = texts.with_guards(texts.measure())
    tests = Estimator(measured, choose_layout(measured, window, "none"))
    step = tests.get("robust.separation")
    # A slow drift has no step for a guard to take away.
    is_step = step and step.significant and step.estimate * alarm["z"] > 0
    return replace(watch, doubt=next(doubts(tests, step), None)) if step and is_step else watch


@dataclass(frozen=True)
class Watch:
    """One period of looks, after which a new model and baseline take over."""

    start: date
    looks: int
    weeks: pd.DataFrame  # from the baseline's first, with `day`, `auc`, `new_words` and `z`
    doubt: Doubt | None = None  # which withholds the alarm

    @classmethod
    def of(cls, start: date, looks: int, complete: int, weekly: pd.DataFrame) -> "Watch":
        weeks = weekly.reindex(range(-BASELINE_WEEKS, complete))
        enough = weeks[["n_she", "n_he"]].min(axis=1) >= _FEWEST_WEEKLY_POSTS
        if enough.iloc[:BASELINE_WEEKS].sum() < _FEWEST_BASELINE_WEEKS:
            raise UnsupportedError(
                f"It needs {_FEWEST_WEEKLY_POSTS} posts about each gender in "
                f"{_FEWEST_BASELINE_WEEKS} of "
                f"the {BASELINE_WEEKS} weeks before {start}."
            )
        weights = (1 / weeks.pop("spread")).where(enough, 0).to_numpy()
        path = np.r_[
            np.full(BASELINE_WEEKS, np.nan), standardised_path(weeks["auc"].to_numpy(), weights)
        ]
        days = [start + timedelta(weeks=week) for week in weeks.index]
        return cls(start, looks, weeks.assign(day=days, auc=weeks["auc"].where(enough), z=path))

    @property
    def boundary(self) -> float:
        return boundary(self.looks)

    @property
    def alarm(self) -> pd.Series | None:
        """The first week that crossed the boundary, unless a guard withholds the alarm."""
        crossed = self.weeks[self.weeks["z"].abs() > self.boundary]
        return crossed.iloc[0] if len(crossed) and not self.doubt else None

    def means(self, column: str) -> tuple[float, float]:
        """In the baseline, and since."""
        values = self.weeks[column]
        return float(values.iloc[:BASELINE_WEEKS].mean()), float(
            values.iloc[BASELINE_WEEKS:].mean()
        )

    def sentence(self) -> str:
        (before, since), drift, taken = (
            self.means("auc"),
            self.means("new_words"),
            self.weeks["z"].count(),
        )
        if not taken:
            return (
                f"Watching from {self.start}. Separation in the baseline is {before:.3f}, and no "
                "week is complete yet."
            )
        said = "No alarm."
        if self.doubt:
            said += f" {self.doubt.finding}: separation moved, but {self.doubt.evidence}."
        if (alarm := self.alarm) is not None:
            moved = "rose" if alarm["z"] > 0 else "fell"
            said = f"Alarm: separation {moved}, as of the week of {alarm['day']}."
        return (
            f"{said} It is {since:.3f} over {taken} of {self.looks} weeks since {self.start}, "
            f"against {before:.3f} "
            f"in the baseline. Words new to the model went from {drift[0]:.1%} to {drift[1]:.1%}; "
            "a rise there lowers separation too."
        )
