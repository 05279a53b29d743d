"""The texts that classifiers train on, and how each profile splits them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from safetensors.numpy import load_file, save_file

from gnorms.models.linear import Split
from gnorms.models.sequences import Sequences
from gnorms.models.topics import Topics, fit_topics

FOLDS = 5
_VALIDATION_SLICES = 8
_MOST_TOPICS = 20


@dataclass(frozen=True)
class Examples:
    ids: np.ndarray
    offsets: np.ndarray
    labels: np.ndarray
    fold: np.ndarray
    validation_slice: np.ndarray  # the fold whose model validates on this text, if below FOLDS
    before_event: np.ndarray
    paper_train: np.ndarray
    paper_validation: np.ndarray

    @classmethod
    def of(cls, texts: Sequences, sample: pa.Table) -> "Examples":
        """`sample` has a row of `norms_sample` for each text."""
        split = sample["paper_split"].to_numpy()
        return cls(
            texts.ids,
            texts.offsets,
            labels=sample["label"].to_numpy(),
            fold=sample["fold"].to_numpy(),
            # The draw's leading digits have chosen the training sample and the paper's split.
            validation_slice=(sample["draw"].to_numpy() * 2**30).astype(int) % _VALIDATION_SLICES,
            before_event=sample["before_event"].to_numpy(),
            paper_train=split == "train",
            paper_validation=split == "validation",
        )

    @property
    def texts(self) -> Sequences:
        return Sequences(self.ids, self.offsets)

    def splits(self, profile: str) -> list[Split]:
        """One for the paper profile. Otherwise one for each fold, without that fold's texts."""
        if profile == "paper":
            return [Split(np.flatnonzero(self.paper_train), np.flatnonzero(self.paper_validation))]
        splits = []
        for fold in range(FOLDS):
            others, held_back = self.fold != fold, self.validation_slice == fold
            if profile == "adherence":
                others &= self.before_event
            splits.append(
                Split(np.flatnonzero(others & ~held_back), np.flatnonzero(others & held_back))
            )
        return splits

    def fit_topics(self, is_content_word: np.ndarray, weeks: float, seed: int) -> Topics:
        """As many as leave a typical week about five posts of the rarer pronoun in each."""
        rarer = min(self.labels.sum(), len(self.labels) - self.labels.sum())
        count = int(np.clip(rarer / weeks / 5, 2, _MOST_TOPICS))
        return fit_topics(self.texts, is_content_word, count, seed)

    def save(self, path: Path) -> None:
        save_file(vars(self), path)

    @classmethod
    def load(cls, path: Path) -> "Examples":
        return cls(**load_file(path))
