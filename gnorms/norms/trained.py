"""Scoring new text with a study's model."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from gnorms.errors import InputError
from gnorms.models.sequences import Sequences
from gnorms.norms.classifiers import Classifier
from gnorms.norms.shelf import Shelf
from gnorms.norms.vocabulary import Vocabulary
from gnorms.results import Results
from gnorms.text.lexicon import Lexicon

MAX_TOKENS = 1000  # explaining a text costs the square of its length
_TOKENS_PER_BATCH = 2_000_000


@dataclass(frozen=True, repr=False)
class TrainedStudy:
    results: Results
    classifier: Classifier
    vocabulary: Vocabulary
    lexicon: Lexicon

    @classmethod
    def open(cls, results: Results, folder: Path) -> "TrainedStudy":
        shelf = Shelf(folder)
        chosen = shelf.catalogue().chosen("robust")
        if chosen is None or chosen.auc is None:
            raise InputError(
                "The study had too few posts to train a model, so it cannot score text."
            )
        return cls(results, shelf.get(chosen.recipe), shelf.vocabulary, Lexicon.load(folder))

    def score(self, texts: Iterable[str], contributions: bool = True) -> pd.DataFrame:
        """One row for each text: its `tokens` as the model reads them, and its `score`.

        A score is the chance that the blanked pronoun is she; an empty text has none. A token's
        contribution is how far the log-odds fall when it is left out.
        """
        masked = self.lexicon.apply(texts)["masked"].combine_chunks()
        tokens = [text.split(" ") if text else [] for text in masked.to_pylist()]
        encoded = self.vocabulary.encode(masked)
        if contributions and len(too_long := np.flatnonzero(encoded.lengths > MAX_TOKENS)):
            raise InputError(
                f"Text {too_long[0] + 1} has over {MAX_TOKENS:,} tokens, too many to explain word "
                "by word. Split it into sentences, or ask for no contributions."
            )
        logits = self._logits(encoded)
        empty = np.array([not words for words in tokens], bool)
        frame = pd.DataFrame({"score": np.where(empty, np.nan, expit(logits)), "tokens": tokens})
        if contributions:
            falls = self._falls_by_omission(encoded, logits)
            starts = encoded.offsets[:-1]
            frame["contributions"] = [
                falls[at : at + len(words)].tolist()
                for at, words in zip(starts, tokens, strict=True)
            ]
        return frame

    def _logits(self, texts: Sequences) -> np.ndarray:
        """A new text was in no fold, so every fold's model has a say."""
        folds = range(len(self.classifier.folds))
        return np.mean([self.classifier.logits(texts, fold) for fold in folds], axis=0)

    def _falls_by_omission(self, texts: Sequences, logits: np.ndarray) -> np.ndarray:
        text_of = np.repeat(np.arange(len(texts)), texts.lengths)
        position = np.arange(len(text_of)) - texts.offsets[text_of]
        batch_of = np.cumsum(texts.lengths[text_of]) // _TOKENS_PER_BATCH
        falls = np.empty(len(text_of))
        for batch in np.split(np.arange(len(text_of)), np.flatnonzero(np.diff(batch_of)) + 1):
            copies = texts.take(text_of[batch])
            keep = np.ones(len(copies.ids), bool)
            keep[copies.offsets[:-1] + position[batch]] = False
            falls[batch] = logits[text_of[batch]] - self._logits(copies.keep_tokens(keep))
        return falls
