"""What each token adds to a text's score."""

from collections.abc import Callable

import numpy as np

from gnorms.models.sequences import Sequences

_TOKENS_PER_BATCH = 2_000_000


def falls_by_omission(texts: Sequences, score: Callable[[Sequences], np.ndarray]) -> np.ndarray:
    """For each token, how far its text's score falls when it is left out."""
    whole = score(texts)
    text_of = np.repeat(np.arange(len(texts)), texts.lengths)
    position = np.arange(len(text_of)) - texts.offsets[text_of]
    batch_of = np.cumsum(texts.lengths[text_of]) // _TOKENS_PER_BATCH
    falls = np.empty(len(text_of))
    for batch in np.split(np.arange(len(text_of)), np.flatnonzero(np.diff(batch_of)) + 1):
        copies = texts.take(text_of[batch])
        keep = np.ones(len(copies.ids), bool)
        keep[copies.offsets[:-1] + position[batch]] = False
        falls[batch] = whole[text_of[batch]] - score(copies.keep_tokens(keep))
    return falls
