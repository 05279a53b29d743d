"""The families that weigh words and word pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gnorms.models.family import Arrays, Config, Context, ModelSpec
from gnorms.models.linear import LinearModel, Split, fit_logistic, fit_naive_bayes
from gnorms.models.sequences import Labelled, Sequences


@dataclass
class LinearFamily:
    name: str
    title: str
    description: str
    fitter: Callable[[Sequences, np.ndarray, Sequence[Split]], list[LinearModel]]
    effort: str | None = "quick"
    column: str = "masked"
    is_network: bool = False

    def fit(
        self, spec: ModelSpec, data: Labelled, splits: Sequence[Split], context: Context
    ) -> list[LinearModel]:
        return self.fitter(data.texts, data.labels, splits)

    def save(self, model: LinearModel) -> tuple[Arrays, Config]:
        return vars(model), {}

    def load(self, arrays: Arrays, config: Config, context: Context) -> LinearModel:
        return LinearModel(**arrays)


NAIVE_BAYES = LinearFamily(
    "naive_bayes", "Naive Bayes", "a multinomial Naive Bayes classifier", fit_naive_bayes
)
LOGISTIC = LinearFamily(
    "logistic", "Logistic", "a logistic regression on TF-IDF of words and word pairs", fit_logistic
)
