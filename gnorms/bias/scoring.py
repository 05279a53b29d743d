"""Logits of replies, from each trained variant."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from gnorms.bias.corpus import Corpus
from gnorms.bias.fitting import Budget, logits_of, out_of_fold
from gnorms.bias.shelf import Shelf


def score_replies(
    corpus: Corpus, shelf: Shelf, budget: Budget, advance: Callable[[float], None]
) -> pd.DataFrame:
    """A row for each reply and a column for each variant, which is missing where it did not score.

    Only the headline variant scores what it was trained on, for the paper's words and examples.
    """
    everything, trained = np.arange(len(corpus.replies)), shelf.trained()
    held_out = np.setdiff1d(everything, corpus.replies_in("train"), assume_unique=True)
    scores = pd.DataFrame(index=pd.RangeIndex(len(everything), name="reply"))
    for done, variant in enumerate(trained, 1):
        models, texts = shelf.get(variant), variant.texts(corpus)
        column = np.full(len(everything), np.nan, np.float32)
        if variant.profile == "robust":
            column[:] = out_of_fold(models, texts, corpus.fold[corpus.reply_addressee], everything)
        else:
            seen = corpus.replies_in("train")[: budget.most_texts * (variant == shelf.headline())]
            rows = np.r_[held_out, seen]
            column[rows] = logits_of(models[0], texts, rows)
        scores[variant.name] = column
        advance(done / len(trained))
    return scores
