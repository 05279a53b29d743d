"""Words that are used like one that gives the pronoun away."""

from collections.abc import Callable, Iterable

import numpy as np

from gnorms.norms.vectors import WordVectors

_NEIGHBOURS, _CLOSE = 3, 0.6


def neighbour_finder(
    among: Iterable[str], vectors: WordVectors | None
) -> Callable[[str], list[str]]:
    if vectors is None:
        return lambda word: []
    row = {word: number for number, word in enumerate(vectors.words)}
    words = [word for word in among if word in row and word[0].isalpha()]
    table = vectors.table[[row[word] for word in words]]

    def near(word: str) -> list[str]:
        if word not in row:
            return []
        similarity = table @ vectors.table[row[word]]
        closest = np.argsort(-similarity)[: _NEIGHBOURS + 1]
        return [words[n] for n in closest if similarity[n] >= _CLOSE and words[n] != word]

    return near
