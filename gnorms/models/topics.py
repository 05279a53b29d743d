"""Topics: clusters of texts by the words that they share. Labels and dates play no part."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from gnorms.models.sequences import Sequences
from gnorms.models.terms import count_all, count_known, inverse_frequency, tf_idf

_TEXTS_FITTED = 20_000
_DIMENSIONS = 30
_FEWEST_TEXTS, _LARGEST_SHARE = 5, 0.2  # for a word to tell topics apart


@dataclass(frozen=True)
class Topics:
    terms: np.ndarray  # (terms,)
    idf: np.ndarray  # (terms,)
    axes: np.ndarray  # (terms, dimensions)
    centres: np.ndarray  # (topics, dimensions)

    def assign(self, texts: Sequences) -> np.ndarray:
        if len(self.centres) == 1:
            return np.zeros(len(texts), np.int32)
        points = normalize(tf_idf(count_known(texts, self.terms, False), self.idf) @ self.axes)
        closeness = points @ self.centres.T - (self.centres**2).sum(1) / 2
        return closeness.argmax(1).astype(np.int32)


def fit_topics(texts: Sequences, usable: np.ndarray, count: int, seed: int) -> Topics:
    """k-means on a reduced TF-IDF matrix. `usable` says, by id, which words may define a topic."""
    drawn = texts.take(np.random.default_rng(seed).permutation(len(texts))[:_TEXTS_FITTED])
    terms, counts = count_all(drawn, pairs=False)
    spread = np.bincount(counts.indices, minlength=len(terms))
    telling = usable[terms] & (spread >= _FEWEST_TEXTS) & (spread <= _LARGEST_SHARE * len(drawn))
    columns = np.flatnonzero(telling)
    if len(columns) < count:
        return Topics(terms[:0], np.zeros(0), np.zeros((0, 1)), np.zeros((1, 1)))
    idf = inverse_frequency(spread[columns], len(drawn))
    features = tf_idf(counts[:, columns], idf)
    axes = randomized_svd(features, min(_DIMENSIONS, len(columns)), random_state=seed)[2].T.copy()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        clusters = KMeans(count, n_init=3, random_state=seed).fit(normalize(features @ axes))
    return Topics(terms[columns], idf, axes, clusters.cluster_centers_)
