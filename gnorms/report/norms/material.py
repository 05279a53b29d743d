"""Everything that a report is made from. It holds aggregates only."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from gnorms.norms.analysis import Analysis
from gnorms.norms.counts import Counts
from gnorms.norms.series import Layout, build_series, scored_by
from gnorms.norms.shelf import Catalogue
from gnorms.settings import NormsSettings

# The warehouse's models of these names, after `norms_`.
AGGREGATES = (
    "periods", "model_quality", "gaps", "event_hashtags", "word_colours", "word_changes", "sets",
    "mask_counts", "pronoun_counts", "hashtag_volume", "turnover", "paper_days", "unit",
    "side_checks", "topic_words", "strata",
)  # fmt: skip


@dataclass(frozen=True)
class Material:
    settings: NormsSettings
    counts: Counts
    catalogue: Catalogue
    analysis: Analysis
    aggregates: Mapping[str, pd.DataFrame]

    @property
    def layout(self) -> Layout:
        return self.analysis.robust.layout

    def series(self, measure: str = "separation", scorer: str = "robust") -> pd.DataFrame:
        """The whole corpus's series, with the day on which each period starts."""
        cells = pd.concat([self.aggregates["periods"], self.aggregates["side_checks"]])
        series = build_series(
            scored_by(cells[cells["stratum"].isna()], scorer), self.layout, measure
        )
        window, days = self.layout.window, self.layout.period_days
        return series.assign(day=[window.day(position * days) for position in series.index])

    def models(self) -> pd.DataFrame:
        """One row for each model, with how it did on validation data and on held-out posts."""
        rows = [
            {
                "model": trial.recipe.name,
                "profile": trial.recipe.profile,
                "series": trial.recipe.series,
                "family": trial.recipe.family,
                "masked": trial.recipe.masked,
                "split": "test" if trial.recipe.profile == "paper" else "held_out",
                "selected": trial == self.catalogue.chosen("robust"),
                "validation_auc": trial.auc,
                "validation_accuracy": trial.thresholds.accuracy_reached,
                "threshold": trial.thresholds.accuracy,
                "balanced_threshold": trial.thresholds.balanced,
            }
            for trial in self.catalogue.trials
        ]
        return pd.DataFrame(rows).merge(self.aggregates["model_quality"], how="left", on="model")
