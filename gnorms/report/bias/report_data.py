"""Everything that a bias report is made from. It holds aggregates only."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from gnorms.bias.counts import Counts
from gnorms.bias.verdict import Finding
from gnorms.errors import UnsupportedError
from gnorms.models.family import ModelSpec
from gnorms.settings import BiasSettings

TOO_FEW = "There are too few addressees of each gender, or too few matched posts."


@dataclass(frozen=True)
class ReportData:
    settings: BiasSettings
    counts: Counts
    finding: Finding
    headline: ModelSpec | None  # the paper's variant whose words are shown
    aggregates: Mapping[str, pd.DataFrame]

    @property
    def group_names(self) -> dict[int, str]:
        first, second = self.counts.groups
        return {1: f"To {first}", 0: f"To {second}"}

    @property
    def paper_family(self) -> str:
        return "logistic" if self.settings.effort == "quick" else "bilstm"

    def need(self, name: str, otherwise: str = TOO_FEW) -> pd.DataFrame:
        if name not in self.aggregates:
            raise UnsupportedError(otherwise)
        return self.aggregates[name]
