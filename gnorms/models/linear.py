"""Naive Bayes on word counts, and logistic regression on TF-IDF of words and word pairs."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize

from gnorms.models.metrics import auc
from gnorms.models.sequences import Sequences

_INVERSE_PENALTIES = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0)


@dataclass(frozen=True)
class Split:
    train: np.ndarray  # row numbers
    validation: np.ndarray


@dataclass(frozen=True)
class LinearModel:
    terms: np.ndarray  # (terms,) int64: a word's id, or a pair's two ids packed together
    weights: np.ndarray  # (terms,)
    bias: np.ndarray  # (1,)
    idf: np.ndarray  # (terms,), or empty for plain counts

    @classmethod
    def uninformed(cls) -> "LinearModel":
        return cls(np.zeros(1, np.int64), np.zeros(1), np.zeros(1), np.zeros(0))

    def logits(self, texts: Sequences) -> np.ndarray:
        found = _terms(texts, pairs=bool(len(self.idf)))
        columns = Sequences(pd.Index(self.terms).get_indexer(found.ids), found.offsets)
        features = _count_matrix(columns.keep_tokens(columns.ids >= 0), len(self.terms))
        if len(self.idf) and len(texts):
            features = _tf_idf(features, self.idf)
        return features @ self.weights + self.bias[0]


def fit_naive_bayes(
    texts: Sequences, labels: np.ndarray, splits: Sequence[Split]
) -> list[LinearModel]:
    terms, counts = _term_counts(texts, pairs=False)
    models = []
    for split in splits:
        train = counts[split.train]
        seen = np.flatnonzero(np.bincount(train.indices, minlength=len(terms)))
        fitted = MultinomialNB().fit(train[:, seen], labels[split.train])
        weights = np.diff(fitted.feature_log_prob_, axis=0)[0]
        models.append(
            LinearModel(terms[seen], weights, np.diff(fitted.class_log_prior_), np.zeros(0))
        )
    return models


def fit_logistic(
    texts: Sequences, labels: np.ndarray, splits: Sequence[Split]
) -> list[LinearModel]:
    terms, counts = _term_counts(texts, pairs=True)
    return [_fit_one_logistic(terms, counts, labels, split) for split in splits]


def _fit_one_logistic(
    terms: np.ndarray, counts: sparse.csr_array, labels: np.ndarray, split: Split
) -> LinearModel:
    """Weaken the penalty until validation AUC stops rising."""
    train = counts[split.train]
    posts_with_term = np.bincount(train.indices, minlength=len(terms))
    common = np.flatnonzero(posts_with_term >= max(2, len(split.train) // 20_000))
    if not len(common):
        return LinearModel.uninformed()
    idf = (np.log((1 + len(split.train)) / (1 + posts_with_term[common])) + 1).astype(np.float32)
    features = _tf_idf(train[:, common], idf)
    held_back = _tf_idf(counts[split.validation][:, common], idf)
    regression = LogisticRegression(warm_start=True, tol=1e-5, max_iter=60)
    best, best_auc = LinearModel.uninformed(), -1.0
    for inverse_penalty in _INVERSE_PENALTIES:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            regression.set_params(C=inverse_penalty).fit(features, labels[split.train])
        weights = regression.coef_[0].astype(np.float64)
        reached = auc(labels[split.validation], held_back @ weights)
        if reached <= best_auc:
            break
        best = LinearModel(terms[common], weights, regression.intercept_.astype(np.float64), idf)
        best_auc = reached
    return best


def _terms(texts: Sequences, pairs: bool) -> Sequences:
    words = texts.ids.astype(np.int64)
    if not pairs:
        return Sequences(words, texts.offsets)
    following = np.append(words[1:], 0)[: len(words)]
    both = np.column_stack([words, (words + 1) << 32 | following]).ravel()
    inside = np.ones(len(both), bool)
    inside[2 * texts.offsets[1:][texts.lengths > 0] - 1] = False  # no pair spans two texts
    return Sequences(both, 2 * texts.offsets).keep_tokens(inside)


def _term_counts(texts: Sequences, pairs: bool) -> tuple[np.ndarray, sparse.csr_array]:
    found = _terms(texts, pairs)
    columns, terms = pd.factorize(found.ids)
    return terms, _count_matrix(Sequences(columns, found.offsets), len(terms))


def _count_matrix(columns: Sequences, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns.ids), np.float32)
    layout = (ones, columns.ids.astype(np.int32), columns.offsets.astype(np.int32))
    matrix = sparse.csr_array(layout, shape=(len(columns), width))
    matrix.sum_duplicates()
    return matrix


def _tf_idf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    return normalize(counts, copy=False)
