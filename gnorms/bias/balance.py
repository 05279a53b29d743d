"""What matching kept, and how alike it made the genders' posts."""

import numpy as np
import pandas as pd

from gnorms.bias.corpus import SPLITS, Corpus
from gnorms.bias.pairs import Matching
from gnorms.bias.words import Publishable, word_uses

_WORDS_PER_CLUSTER = 3


def balance(corpus: Corpus, matching: Matching, known: Publishable) -> pd.DataFrame:
    """Standardised differences. A cluster goes by the words that mark it most."""
    rows = [
        ("Propensity", *matching.differences(corpus, matching.propensity), np.nan),
        ("Length", *matching.differences(corpus, np.log(corpus.posts.lengths)), np.nan),
    ]
    clusters = np.unique(matching.cluster)
    members = [matching.cluster == cluster for cluster in clusters] if len(clusters) > 1 else []
    uses = np.array(
        [word_uses(corpus.posts, np.flatnonzero(own), len(known.words)) for own in members]
    )
    candidates = np.flatnonzero((known.authors > 0) & corpus.is_content)
    for number, own in enumerate(members):
        here, everywhere = uses[number] / uses[number].sum(), uses.sum(0) / uses.sum()
        marks = (here - everywhere)[candidates] / np.sqrt(everywhere[candidates])
        words = known.named(candidates[np.argsort(-marks, kind="stable")[:_WORDS_PER_CLUSTER]])
        name = f"Cluster {number + 1}: {' '.join(words['word'])}".removesuffix(": ")
        rows.append(
            (name, *matching.differences(corpus, own.astype(float)), words["authors"].min())
        )
    return pd.DataFrame(rows, columns=["measure", "before", "after", "authors"])


def set_sizes(corpus: Corpus, robust: Matching, paper: Matching) -> pd.DataFrame:
    """Addressees, posts and replies of each gender, in each set."""
    sets = {
        "all": np.arange(len(corpus.replies)),
        "matched": robust.replies(corpus),
        **{split: corpus.replies_in(split) for split in SPLITS},
        "matched_train": paper.replies(corpus),
    }
    rows = []
    for name, replies in sets.items():
        for label in (1, 0):
            own = replies[corpus.reply_label[replies] == label]
            posts = np.flatnonzero(np.bincount(corpus.reply_post[own]))
            rows.append(
                (name, label, len(np.unique(corpus.post_addressee[posts])), len(posts), len(own))
            )
    return pd.DataFrame(rows, columns=["set", "label", "addressees", "posts", "replies"])
