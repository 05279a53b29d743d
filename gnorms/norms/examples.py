"""The texts that the norms study's classifiers train on, and how its folds split them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from safetensors.numpy import load_file, save_file

from gnorms.models.cross_fitting import FOLDS, CrossFitted, cross_fit
from gnorms.models.family import Context, ModelSpec
from gnorms.models.linear import Split
from gnorms.models.sequences import Labelled, Sequences


@dataclass(frozen=True)
class Examples:
    ids: np.ndarray
    offsets: np.ndarray
    labels: np.ndarray
    fold: np.ndarray
    validation_slice: np.ndarray  # the fold whose model validates on this text, if there is one

    @classmethod
    def of(cls, texts: Sequences, rows: pa.Table) -> "Examples":
        columns = (rows[name].to_numpy() for name in ("label", "fold", "validation_slice"))
        return cls(texts.ids, texts.offsets, *columns)

    @property
    def texts(self) -> Sequences:
        return Sequences(self.ids, self.offsets)

    def splits(self, spec: ModelSpec) -> list[Split]:
        """One for each fold, without that fold's texts. The paper's profile has a single fold."""
        splits = []
        for fold in range(fold_count(spec)):
            others, held_back = self.fold != fold, self.validation_slice == fold
            splits.append(
                Split(np.flatnonzero(others & ~held_back), np.flatnonzero(others & held_back))
            )
        return splits

    def fit(self, spec: ModelSpec, context: Context, only: int | None = None) -> CrossFitted:
        """Every fold's model, or `only` that one's."""
        splits = self.splits(spec)
        due = splits if only is None else [splits[only]]
        return cross_fit(spec, Labelled(self.texts, self.labels), due, context, calibrate=True)

    def save(self, path: Path) -> None:
        save_file(vars(self), path)

    @classmethod
    def load(cls, path: Path) -> "Examples":
        return cls(**load_file(path))


def fold_count(spec: ModelSpec) -> int:
    return 1 if spec.profile == "paper" else FOLDS
