"""What the suite of the bias study's matching is given to check."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from gnorms.bias.corpus import Corpus
from gnorms.bias.pairs import Matching


def matching_rows(corpus: Corpus, matchings: Mapping[str, Matching]) -> pd.DataFrame:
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
