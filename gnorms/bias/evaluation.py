"""How well each variant guesses: on held-out addressees, and on the user's labelled files."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from gnorms.bias.corpus import Corpus
from gnorms.bias.model_specs import ROBUST, SPECS, trained, training_rows
from gnorms.bias.pairs import Matching
from gnorms.models.family import ModelSpec
from gnorms.models.metrics import auc, has_both_classes
from gnorms.models.store import ModelStore
from gnorms.text.substitutions import Substitutions

_COLUMNS = ["set", "model", "title", "n", "precision", "recall", "f1", "accuracy", "auc", "auc_se"]
Row = dict[str, object]


def held_out_quality(corpus: Corpus, matching: Matching, scores: pd.DataFrame) -> pd.DataFrame:
    """The robust variants out of fold, and the paper's on validation and test addressees."""
    rows: list[Row] = []
    scored = [variant for variant in SPECS if variant.name in scores]
    for variant in (one for one in scored if one.profile == "robust"):
        chosen = training_rows(variant, corpus, matching)
        logits = scores[variant.name].to_numpy()[chosen]
        centred = corpus.centred_by_fold(chosen, logits)
        rows.append(_quality("held_out", variant, corpus.reply_label[chosen], logits, centred))
    paper = [one for one in scored if one.profile == "paper"]
    for split in ("validation", "test") if paper else ():
        chosen = corpus.replies_in(split)
        if has_both_classes(labels := corpus.reply_label[chosen]):
            rows += [
                _quality(split, one, labels, scores[one.name].to_numpy()[chosen]) for one in paper
            ]
            rows += _baselines(split, labels)
    return pd.DataFrame(rows, columns=_COLUMNS)


def transfer_quality(store: ModelStore, labelled: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A text that seems to be to the first gender is predicted to be positive."""
    rows: list[Row] = []
    substitutions = Substitutions.load(store.folder)
    variants = [*trained(store, "paper"), *([ROBUST] if store.has(ROBUST.name) else [])]
    for name, frame in labelled.items() if variants else ():
        read, labels = substitutions.apply(frame["text"]), frame["label"].to_numpy()
        for variant in variants:
            column = read["neutral" if variant.profile == "robust" else "masked"]
            texts = store.vocabulary.encode(column.combine_chunks())
            logits = store.get(variant.name).mean_logits(texts)
            row = _quality(name, variant, labels, logits)
            rows.append(row | {"auc_se": _auc_error(labels, logits)})
        rows += _baselines(name, labels)
    return pd.DataFrame(rows, columns=_COLUMNS)


def _quality(
    name: str,
    variant: ModelSpec,
    labels: np.ndarray,
    logits: np.ndarray,
    ranked: np.ndarray | None = None,
) -> Row:
    said = logits > 0
    rates = _rates(labels.mean(), said[labels == 1].mean(), said[labels == 0].mean())
    named = {"set": name, "model": variant.name, "title": variant.title, "n": len(labels)}
    return named | rates | {"auc": auc(labels, logits if ranked is None else ranked)}


def _baselines(name: str, labels: np.ndarray) -> Iterator[Row]:
    """What guessing gives on average, which one random draw would only estimate."""
    share = float(labels.mean())
    guessers = {
        "random": ("Random", 0.5),
        "class_random": ("Class random", share),
        "always": ("Always positive", 1.0),
        "never": ("Never positive", 0.0),
    }
    for model, (title, chance) in guessers.items():
        named = {"set": name, "model": model, "title": title, "n": len(labels), "auc": 0.5}
        yield named | _rates(share, chance, chance)


def _rates(share: float, recall: float, false_rate: float) -> Row:
    hits, said = share * recall, share * recall + (1 - share) * false_rate
    return {
        "precision": hits / said if said else np.nan,
        "recall": recall,
        "f1": 2 * hits / (share + said),
        "accuracy": hits + (1 - share) * (1 - false_rate),
    }


def _auc_error(labels: np.ndarray, logits: np.ndarray) -> float:
    """DeLong's, which takes the texts to be independent."""
    ranks = pd.Series(logits).rank()
    below = ranks - pd.Series(logits).groupby(labels).rank()
    sizes = np.bincount(labels)
    placements = (below / sizes[1 - labels]).groupby(labels)
    return float(np.sqrt((placements.var() / sizes).sum()))
