"""The models that read replies: the robust profile's, and the paper's four variants."""

from dataclasses import dataclass

import numpy as np

from gnorms.bias import fitting
from gnorms.bias.corpus import Corpus
from gnorms.bias.fitting import Budget, Model, cross_fit, fit_on_split
from gnorms.bias.pairs import Matching
from gnorms.models.bilstm import BiLstm
from gnorms.models.demotion import demote
from gnorms.models.linear import Split
from gnorms.models.sequences import Sequences
from gnorms.models.training import Labelled


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    profile: str
    matched: bool
    masked: bool = True
    demotes: "Variant | None" = None  # the variant that it starts from

    def texts(self, corpus: Corpus) -> Sequences:
        return corpus.replies if self.masked else corpus.unmasked

    def training_rows(self, corpus: Corpus, matching: Matching) -> np.ndarray:
        if self.matched:
            return matching.replies(corpus)
        return (
            corpus.replies_in("train")
            if self.profile == "paper"
            else np.arange(len(corpus.replies))
        )


ROBUST = Variant("robust", "Substituted and matched", "robust", matched=True)
_BASE, _MATCH = Variant("base", "base", "paper", False), Variant("match", "+match", "paper", True)
VARIANTS = (
    Variant("unmasked", "As written", "robust", matched=False, masked=False),
    Variant("unmatched", "Substituted", "robust", matched=False),
    ROBUST,
    _BASE,
    Variant("demotion", "+demotion", "paper", False, demotes=_BASE),
    _MATCH,
    Variant("match_demotion", "+match+demotion", "paper", True, demotes=_MATCH),
)


def planned(budget: Budget) -> list[Variant]:
    return [one for one in VARIANTS if budget.networks or (one.masked and not one.demotes)]


def fit_variant(
    variant: Variant, corpus: Corpus, matching: Matching, budget: Budget, start: Model | None = None
) -> list[Model]:
    """A model for each fold, or the paper's one. None, if there is too little to train on."""
    data, rows = (
        Labelled(variant.texts(corpus), corpus.reply_label),
        variant.training_rows(corpus, matching),
    )
    if variant.profile == "robust":
        return [*cross_fit(data, corpus.fold[corpus.reply_addressee], rows, budget)]
    split = Split(rows[: budget.most_texts], corpus.replies_in("validation")[: budget.most_texts])
    if not variant.demotes:
        model = fit_on_split(data, split, len(corpus.is_content), budget)
        return [model] if model else []
    if not isinstance(start, BiLstm):
        return []
    train, addressees = data.take(split.train), corpus.reply_addressee[split.train]
    rng = np.random.default_rng(budget.seed)
    return [demote(start, train, addressees, data.take(split.validation), fitting.DEMOTION, rng)]
