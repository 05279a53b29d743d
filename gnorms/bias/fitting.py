"""How the bias study splits posts or replies for training: always by addressee."""

from dataclasses import dataclass, replace

import numpy as np

from gnorms.bias.corpus import Corpus
from gnorms.models.cross_fitting import FOLDS, CrossFitted, cross_fit
from gnorms.models.family import Context, ModelSpec
from gnorms.models.linear import Split
from gnorms.models.metrics import has_both_classes
from gnorms.models.sequences import Labelled


@dataclass(frozen=True)
class Budget:
    networks: bool = False
    most_texts: int = 2_000_000  # that one model trains on
    seed: int = 0

    def context(self, corpus: Corpus) -> Context:
        return Context(corpus.vocabulary, self.seed)


def fit_across_folds(
    spec: ModelSpec,
    data: Labelled,
    folds: np.ndarray,
    rows: np.ndarray,
    budget: Budget,
    context: Context,
) -> CrossFitted:
    """For each fold, a model of the `rows` outside it, if each has both genders."""
    rows = rows[: budget.most_texts]
    sample, folds = data.take(rows), folds[rows]
    if not all(has_both_classes(sample.labels[folds == fold]) for fold in range(FOLDS)):
        return CrossFitted([])
    splits = [Split(np.flatnonzero(folds != fold), rows[:0]) for fold in range(FOLDS)]
    # The penalty is chosen on other addressees than it is fitted to, as the scores will be.
    tuning = Split(np.flatnonzero(folds > 1), np.flatnonzero(folds == 1))
    return cross_fit(spec, sample, splits, context, tuning)


def fit_on_split(
    spec: ModelSpec, data: Labelled, split: Split, budget: Budget, context: Context
) -> CrossFitted:
    """The paper's way, with one model. There is none if a gender is missing."""
    train, validation = split.train[: budget.most_texts], split.validation[: budget.most_texts // 4]
    rows = np.r_[train, validation]
    local = Split(*np.split(np.arange(len(rows)), [len(train)]))
    if context.addressees is not None:
        context = replace(context, addressees=context.addressees[rows])
    return cross_fit(spec, data.take(rows), [local], context)
