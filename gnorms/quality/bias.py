"""Profiles of the bias stages whose output lies outside the warehouse."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from safetensors.numpy import load_file

from gnorms.bias.corpus import FOLDS, Corpus
from gnorms.bias.pairs import Matching
from gnorms.bias.shelf import Shelf
from gnorms.bias.variants import VARIANTS


def profile_matching(corpus: Corpus, matchings: Mapping[str, Matching]) -> pd.DataFrame:
    rows = []
    for profile, matching in matchings.items():
        pairs, is_robust = matching.pairs, profile == "robust"
        first, second = pairs.T
        dealt = (corpus.fold if is_robust else corpus.split)[corpus.post_addressee]
        apart = (dealt[first] != dealt[second]) | (
            matching.cluster[first] != matching.cluster[second]
        )
        distance = np.abs(matching.propensity[first] - matching.propensity[second])
        replies = np.bincount(
            corpus.reply_post[matching.replies(corpus)], minlength=len(corpus.posts)
        )
        rows.append(
            {
                "profile": profile,
                "reused": pairs.size - len(np.unique(pairs)),
                "wrong_genders": int((corpus.post_label[pairs] != [1, 0]).any(1).sum()),
                "too_far": int((apart | ~(distance <= matching.caliper[first])).sum()),
                "uneven": int((replies[first] != replies[second]).sum()),
                "held_out_matched": 0 if is_robust else int((dealt[pairs] != 0).sum()),
                "imbalance": abs(matching.differences(corpus, matching.propensity)[1])
                if is_robust
                else np.nan,
            }
        )
    return pd.DataFrame(rows)


def profile_classifiers(shelf: Shelf) -> pd.DataFrame:
    rows = []
    for variant in VARIANTS:
        files = shelf.files(variant)
        arrays = [values for file in files for values in load_file(file).values()]
        due = FOLDS if variant.profile == "robust" else 1
        not_finite = sum(int((~np.isfinite(values)).sum()) for values in arrays)
        rows.append((variant.name, not_finite, due - len(files) if files else 0))
    return pd.DataFrame(rows, columns=["model", "not_finite", "missing_folds"])


def profile_scores(corpus: Corpus, shelf: Shelf, scores: pd.DataFrame) -> pd.DataFrame:
    held_out = np.r_[corpus.replies_in("validation"), corpus.replies_in("test")]
    rows = []
    for variant in shelf.trained():
        logits = scores.reindex(range(len(corpus.replies)), columns=[variant.name]).to_numpy()
        due = logits if variant.profile == "robust" else logits[held_out]
        rows.append((variant.name, int(np.isnan(due).sum()), int(np.isinf(logits).sum())))
    return pd.DataFrame(rows, columns=["model", "unscored", "infinite"])
