"""Training and applying the study's models, on posts or on replies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gnorms.bias.corpus import FOLDS
from gnorms.models.bilstm import BiLstm
from gnorms.models.demotion import Cycles
from gnorms.models.device import best_device
from gnorms.models.linear import LinearModel, Split, fit_logistic
from gnorms.models.metrics import has_both_classes
from gnorms.models.sequences import Sequences
from gnorms.models.training import Labelled, Schedule, Trainer

Model = LinearModel | BiLstm
_TOKENS_SCORED_AT_ONCE = 4_000_000

# The paper's appendix A. The propensity model also stops once validation stops improving.
PROPENSITY = Schedule(batch_size=32, learning_rate=1e-3, checks_per_epoch=2)
CLASSIFIER = Schedule(batch_size=32, learning_rate=1e-4, checks_per_epoch=1, min_gain=None)
DEMOTION = Cycles(Schedule(32, 1e-4, max_epochs=3, checks_per_epoch=1, min_gain=None))


@dataclass(frozen=True)
class Budget:
    networks: bool = False
    most_texts: int = 2_000_000  # that one model trains on
    seed: int = 0


def cross_fit(
    data: Labelled, folds: np.ndarray, rows: np.ndarray, budget: Budget
) -> list[LinearModel]:
    """For each fold, a logistic model of the `rows` outside it, if each has both genders."""
    rows = rows[: budget.most_texts]
    sample, folds = data.take(rows), folds[rows]
    if not all(has_both_classes(sample.labels[folds == fold]) for fold in range(FOLDS)):
        return []
    splits = [Split(np.flatnonzero(folds != fold), rows[:0]) for fold in range(FOLDS)]
    # The penalty is chosen on other addressees than it is fitted to, as the scores will be.
    tuning = Split(np.flatnonzero(folds > 1), np.flatnonzero(folds == 1))
    return fit_logistic(sample.texts, sample.labels, [tuning, *splits])[1:]


def out_of_fold(
    models: Sequence[Model], texts: Sequences, folds: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Logits of the `rows`, each from the model that never saw its addressee, or else zeros."""
    logits = np.zeros(len(rows))
    for fold, model in enumerate(models):
        own = folds[rows] == fold
        logits[own] = logits_of(model, texts, rows[own])
    return logits


def logits_of(model: Model, texts: Sequences, rows: np.ndarray) -> np.ndarray:
    tokens = int((texts.offsets[rows + 1] - texts.offsets[rows]).sum())
    batches = np.array_split(rows, 1 + tokens // _TOKENS_SCORED_AT_ONCE)
    return np.concatenate([model.logits(texts.take(batch)) for batch in batches])


def fit_on_split(
    data: Labelled, split: Split, vocabulary_size: int, budget: Budget, is_propensity: bool = False
) -> Model | None:
    """The paper's network or, without networks, a logistic model. None if a gender is missing."""
    train, validation = split.train[: budget.most_texts], split.validation[: budget.most_texts // 4]
    if not (has_both_classes(data.labels[train]) and has_both_classes(data.labels[validation])):
        return None
    if not budget.networks:
        sample = data.take(np.r_[train, validation])
        local = Split(*np.split(np.arange(len(sample.labels)), [len(train)]))
        return fit_logistic(sample.texts, sample.labels, [local])[0]
    examples, rng = data.take(train), np.random.default_rng(budget.seed)
    layers, schedule = (2, PROPENSITY) if is_propensity else (1, CLASSIFIER)
    network = BiLstm.for_texts(examples.texts, vocabulary_size, layers, budget.seed)
    trainer = Trainer(network.to(best_device()), examples, data.take(validation), schedule, rng)
    trainer.run()
    trainer.best()
    return network
