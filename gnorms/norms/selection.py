"""How each model did on validation data, and which ones stand behind the estimates."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter
from scipy.special import expit

from gnorms.models.cross_fitting import CrossFitted, Member, is_usable
from gnorms.models.family import ModelSpec
from gnorms.models.metrics import Thresholds, auc, fit_thresholds
from gnorms.norms.examples import Examples


@dataclass(frozen=True)
class Trial:
    spec: ModelSpec
    auc: float | None  # none when there was too little to train on
    thresholds: Thresholds


@dataclass(frozen=True)
class Catalogue:
    trials: list[Trial]  # the models that are kept
    selected: list[str] = field(default_factory=list)  # chosen before any effect is looked at
    search: list[Trial] = field(default_factory=list)

    def save(self, folder: Path) -> None:
        (folder / "catalogue.json").write_bytes(TypeAdapter(Catalogue).dump_json(self))

    @classmethod
    def load(cls, *folders: Path) -> "Catalogue":
        """Those of several stages, as one."""
        read = TypeAdapter(cls).validate_json
        parts = [read((folder / "catalogue.json").read_bytes()) for folder in folders]
        return cls(
            [trial for part in parts for trial in part.trials],
            [name for part in parts for name in part.selected],
            [trial for part in parts for trial in part.search],
        )


def as_it_scores(spec: ModelSpec, fitted: CrossFitted) -> CrossFitted:
    """The paper does not calibrate, except to blend."""
    if spec.profile != "paper" or spec.family == "blend":
        return fitted
    return CrossFitted([[Member(one.family, one.model) for one in fold] for fold in fitted.folds])


def try_on_validation(spec: ModelSpec, fitted: CrossFitted, examples: Examples) -> Trial:
    fitted, labels, scores = as_it_scores(spec, fitted), [], []
    for fold, split in enumerate(examples.splits(spec)):
        if is_usable(split, examples.labels):
            labels.append(examples.labels[split.validation])
            scores.append(expit(fitted.fold_logits(examples.texts.take(split.validation), fold)))
    if not labels:
        return Trial(spec, None, Thresholds())
    mean_auc = float(np.mean([auc(*fold) for fold in zip(labels, scores, strict=True)]))
    return Trial(spec, mean_auc, fit_thresholds(np.concatenate(labels), np.concatenate(scores)))
