"""Fitting a recipe's models, and judging them on validation data."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy.special import expit

from gnorms.models.linear import LinearModel, Split, fit_logistic, fit_naive_bayes
from gnorms.models.metrics import Thresholds, auc, fit_platt, fit_thresholds, has_both_classes
from gnorms.models.networks import Network
from gnorms.models.sequences import Sequences
from gnorms.models.training import Labelled, train_network
from gnorms.norms.examples import Examples
from gnorms.norms.recipes import Recipe


@dataclass(frozen=True)
class Member:
    """A model with its Platt calibration."""

    model: LinearModel | Network
    slope: float = 1.0
    intercept: float = 0.0


@dataclass(frozen=True)
class Classifier:
    recipe: Recipe
    folds: list[list[Member]]  # for each split, the members whose calibrated logits are averaged

    def logits(self, texts: Sequences, fold: int) -> np.ndarray:
        members = self.folds[fold]
        if self.recipe.profile == "paper" and len(members) == 1:
            return members[0].model.logits(texts)  # the paper does not calibrate
        return np.mean([m.slope * m.model.logits(texts) + m.intercept for m in members], axis=0)

    def held_out_scores(self, texts: Sequences, folds: np.ndarray) -> np.ndarray:
        """Each text's chance of being about a woman, from the model that never saw its fold."""
        if self.recipe.profile == "paper":
            return expit(self.logits(texts, 0))
        scores = np.full(len(texts), np.nan)
        for fold in np.unique(folds):
            rows = np.flatnonzero(folds == fold)
            scores[rows] = expit(self.logits(texts.take(rows), fold))
        return scores


@dataclass(frozen=True)
class Trial:
    """How a recipe did on validation data."""

    recipe: Recipe
    auc: float | None  # none when there was too little to train on
    thresholds: Thresholds


def fit_classifier(
    recipe: Recipe,
    examples: Examples,
    vectors: torch.Tensor | None,
    width: int,
    seed: int,
    only: int | None = None,
) -> Classifier:
    """A split without both classes gets a model that says 0.5 to everything.

    So does every fold but `only`, if that is given.
    """
    splits = examples.splits(recipe.profile)
    usable = {
        fold: split
        for fold, split in enumerate(splits)
        if only in (None, fold) and _is_usable(split, examples)
    }
    everything = Labelled(examples.texts, examples.labels)
    models: Sequence[LinearModel | Network]
    if recipe.design and vectors is not None:
        models = [
            train_network(
                recipe.design,
                vectors,
                width,
                everything.take(s.train),
                everything.take(s.validation),
                seed + fold,
            )
            for fold, s in usable.items()
        ]
    else:
        fit = fit_naive_bayes if recipe.family == "naive_bayes" else fit_logistic
        models = fit(examples.texts, examples.labels, list(usable.values())) if usable else []
    folds = [[Member(LinearModel.uninformed())] for _ in splits]
    for (fold, split), model in zip(usable.items(), models, strict=True):
        validation = everything.take(split.validation)
        folds[fold] = [Member(model, *fit_platt(validation.labels, model.logits(validation.texts)))]
    return Classifier(recipe, folds)


def blend(parts: Sequence[Classifier]) -> Classifier:
    first = parts[0].recipe
    folds = zip(*(part.folds for part in parts), strict=True)
    members = [[member for part in fold for member in part] for fold in folds]
    return Classifier(Recipe(first.profile, "blend", first.masked, first.series), members)


def validate(classifier: Classifier, examples: Examples) -> Trial:
    labels, scores = [], []
    for fold, split in enumerate(examples.splits(classifier.recipe.profile)):
        if _is_usable(split, examples):
            labels.append(examples.labels[split.validation])
            scores.append(expit(classifier.logits(examples.texts.take(split.validation), fold)))
    if not labels:
        return Trial(classifier.recipe, None, Thresholds())
    mean_auc = float(np.mean([auc(*fold) for fold in zip(labels, scores, strict=True)]))
    return Trial(
        classifier.recipe, mean_auc, fit_thresholds(np.concatenate(labels), np.concatenate(scores))
    )


def select(trials: Sequence[Trial], paper_family: str) -> list[str]:
    """The names of the models behind the estimates, chosen before any effect is looked at."""
    robust = [trial for trial in trials if trial.recipe.profile == "robust"]
    chosen = [max(robust, key=lambda trial: trial.auc or 0)]
    for trial in trials:
        recipe = trial.recipe
        main = recipe.family == paper_family and (recipe.masked or recipe.series == "placebo")
        if recipe.profile == "paper" and main and trial.auc is not None:
            chosen.append(trial)
    return [trial.recipe.name for trial in chosen]


def _is_usable(split: Split, examples: Examples) -> bool:
    return all(has_both_classes(examples.labels[rows]) for rows in (split.train, split.validation))
