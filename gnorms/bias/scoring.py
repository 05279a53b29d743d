"""Logits of replies, from each trained variant."""

import numpy as np

from gnorms.bias.corpus import Corpus
from gnorms.bias.fitting import Budget, logits_of, out_of_fold
from gnorms.bias.shelf import Shelf
from gnorms.bias.variants import Variant


def score_replies(corpus: Corpus, shelf: Shelf, variant: Variant, budget: Budget) -> np.ndarray:
    """A logit for each reply, which is missing where the variant does not score it.

    Only the headline variant scores what it was trained on, for the paper's words and examples.
    """
    models, texts = shelf.get(variant), variant.texts(corpus)
    logits = np.full(len(texts), np.nan, np.float32)
    if variant.profile == "robust":
        logits[:] = out_of_fold(
            models, texts, corpus.fold[corpus.reply_addressee], np.arange(len(texts))
        )
    else:
        seen = corpus.replies_in("train")[: budget.most_texts * (variant == shelf.headline())]
        rows = np.r_[corpus.replies_in("validation"), corpus.replies_in("test"), seen]
        logits[rows] = logits_of(models[0], texts, rows)
    return logits
