"""Words that give the pronoun away, and the masks proposed for them."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from gnorms.norms.vectors import WordVectors

_LISTED_EACH_WAY = 25
_GIVES_AWAY = np.log(4)  # the least that a word's ratio may be, with 95% confidence
_NEIGHBOURS, _CLOSE = 3, 0.6


def audit(predictors: pd.DataFrame, vectors: WordVectors | None) -> pd.DataFrame:
    """The surest predictors of each pronoun. `predictors` has only words fit to publish."""
    sure = predictors["log_ratio"].abs() - 1.645 * predictors["se"]
    ranked = predictors.assign(
        sure=sure, predicts=np.where(predictors["log_ratio"] > 0, "she", "he")
    )
    ranked = ranked[ranked["sure"] > 0].sort_values(["sure", "word"], ascending=[False, True])
    top = ranked.groupby("predicts").head(_LISTED_EACH_WAY)
    # Masks, placeholders and punctuation cannot be masked again.
    maskable = [word[0].isalnum() or not word.isascii() for word in top["word"]]
    proposed = (top["sure"] > _GIVES_AWAY) & np.array(maskable, bool)
    near = _neighbour_finder(predictors, vectors)
    return top[["word", "predicts", "she", "he", "authors"]].assign(
        ratio=np.exp(top["log_ratio"].abs()),
        proposed=proposed,
        neighbours=[
            " ".join(near(word)) if wanted else ""
            for word, wanted in zip(top["word"], proposed, strict=True)
        ],
    )


def proposals(audited: pd.DataFrame) -> list[tuple[str, str]]:
    """Each word to propose, with its reason."""
    flagged = audited[audited["proposed"]]
    reasons = {
        row.word: f"{row.she} posts with she, {row.he} with he" for row in flagged.itertuples()
    }
    for row in flagged.itertuples():
        for neighbour in row.neighbours.split():
            reasons.setdefault(neighbour, f"used like {row.word}")
    return list(reasons.items())


def _neighbour_finder(
    predictors: pd.DataFrame, vectors: WordVectors | None
) -> Callable[[str], list[str]]:
    if vectors is None:
        return lambda word: []
    row = {word: number for number, word in enumerate(vectors.words)}
    words = [word for word in predictors["word"] if word in row and word[0].isalpha()]
    table = vectors.table[[row[word] for word in words]]

    def near(word: str) -> list[str]:
        if word not in row:
            return []
        similarity = table @ vectors.table[row[word]]
        closest = np.argsort(-similarity)[: _NEIGHBOURS + 1]
        return [words[n] for n in closest if similarity[n] >= _CLOSE and words[n] != word]

    return near
