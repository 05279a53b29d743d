"""Log-odds with an informative Dirichlet prior (Monroe, Colaresi and Quinn, 2008)."""

import numpy as np


def log_odds_scores(own: np.ndarray, everyone: np.ndarray) -> np.ndarray:
    """z-scores of each word in a group against all other groups, with the corpus as the prior.

    `own` has the counts of one group, or a row for each. `everyone` has the corpus's, none zero.
    """
    inside, outside = own + everyone, 2 * everyone - own

    def log_odds(counts: np.ndarray) -> np.ndarray:
        rest = counts.sum(-1, keepdims=True) - counts
        return np.log(counts / np.maximum(rest, 1))

    return (log_odds(inside) - log_odds(outside)) / np.sqrt(1 / inside + 1 / outside)
