"""Words that give the gender away, and the masks proposed for them."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from gnorms.text.accepted import is_pair_mask

_LISTED_EACH_WAY = 25
_GIVES_AWAY = np.log(4)  # the least that a word's ratio may be, with 95% confidence


def audit(
    predictors: pd.DataFrame, near: Callable[[str], list[str]] = lambda word: []
) -> pd.DataFrame:
    """The surest predictors of each label, and the words `near` those that are proposed.

    `predictors` has only words fit to publish.
    """
    sure = predictors["log_ratio"].abs() - 1.645 * predictors["se"]
    ranked = predictors.assign(
        sure=sure, predicts=np.where(predictors["log_ratio"] > 0, "she", "he")
    )
    ranked = ranked[ranked["sure"] > 0].sort_values(["sure", "word"], ascending=[False, True])
    top = ranked.groupby("predicts").head(_LISTED_EACH_WAY)
    # Placeholders and punctuation cannot be masked. A pair can, if one side is most of its uses.
    maskable = [
        word[0].isalnum() or not word.isascii() or is_pair_mask(word) for word in top["word"]
    ]
    proposed = (top["sure"] > _GIVES_AWAY) & np.array(maskable, bool)
    return top[["word", "predicts", "she", "he", "authors"]].assign(
        ratio=np.exp(top["log_ratio"].abs()),
        proposed=proposed,
        neighbours=[
            " ".join(near(word)) if wanted else ""
            for word, wanted in zip(top["word"], proposed, strict=True)
        ],
    )


def proposals(audited: pd.DataFrame, texts: tuple[str, str]) -> list[tuple[str, str]]:
    """Each word to propose, with its reason. `texts` says what each label's texts are."""
    flagged = audited[audited["proposed"]]
    reasons = {
        row.word: f"{row.she} {texts[0]}, {row.he} {texts[1]}" for row in flagged.itertuples()
    }
    for row in flagged.itertuples():
        for neighbour in row.neighbours.split():
            reasons.setdefault(neighbour, f"used like {row.word}")
    return list(reasons.items())
