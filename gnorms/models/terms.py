"""Sparse counts of words and word pairs. A term is a word's id, or two ids packed together."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from gnorms.models.sequences import Sequences


def count_all(texts: Sequences, pairs: bool) -> tuple[np.ndarray, sparse.csr_array]:
    """Every term that occurs, and the (texts, terms) counts."""
    found = _terms(texts, pairs)
    columns, terms = pd.factorize(found.ids)
    return terms, _count_matrix(Sequences(columns, found.offsets), len(terms))


def count_known(texts: Sequences, terms: np.ndarray, pairs: bool) -> sparse.csr_array:
    found = _terms(texts, pairs)
    columns = Sequences(pd.Index(terms).get_indexer(found.ids), found.offsets)
    return _count_matrix(columns.keep_tokens(columns.ids >= 0), len(terms))


def inverse_frequency(texts_with_term: np.ndarray, texts: int) -> np.ndarray:
    return (np.log((1 + texts) / (1 + texts_with_term)) + 1).astype(np.float32)


def tf_idf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """Weight `counts` in place, and scale each text to length 1."""
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    return normalize(counts, copy=False) if counts.nnz else counts


def _terms(texts: Sequences, pairs: bool) -> Sequences:
    words = texts.ids.astype(np.int64)
    if not pairs:
        return Sequences(words, texts.offsets)
    following = np.append(words[1:], 0)[: len(words)]
    both = np.column_stack([words, (words + 1) << 32 | following]).ravel()
    inside = np.ones(len(both), bool)
    inside[2 * texts.offsets[1:][texts.lengths > 0] - 1] = False  # no pair spans two texts
    return Sequences(both, 2 * texts.offsets).keep_tokens(inside)


def _count_matrix(columns: Sequences, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns.ids), np.float32)
    layout = (ones, columns.ids.astype(np.int32), columns.offsets.astype(np.int32))
    matrix = sparse.csr_array(layout, shape=(len(columns), width))
    matrix.sum_duplicates()
    return matrix
