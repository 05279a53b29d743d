"""The robust gap between the genders' addressees, with declared traits held equal."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from gnorms.bias.corpus import Corpus, Trait
from gnorms.errors import UnsupportedError
from gnorms.results import Estimate
from gnorms.stats.hc2 import hc2_coefficient, left_unexplained
from gnorms.stats.inference import one_sided, t_estimate
from gnorms.text.genders import MISSING
from gnorms.text.numbers import read_numbers

# Each fold's model learnt from the other folds, so every pair of addressees counts twice.
_CROSS_FITTING_INFLATION = np.sqrt(2)
_MOST_VALUES = 1_000
_FEWEST_QUANTITIES = 11  # with fewer different numbers, each is a category
_LEAST_OVERLAP = 0.05  # of the variation in gender, left once the traits are known


@dataclass(frozen=True)
class Averages:
    """One row for each addressee who has matched replies."""

    label: np.ndarray
    score: np.ndarray  # the mean over their replies, each less its fold's mean
    averaging: sparse.csr_array  # (addressees, matched replies)

    @classmethod
    def of(cls, corpus: Corpus, rows: np.ndarray, logits: np.ndarray) -> "Averages":
        addressee, centred = (
            corpus.reply_addressee[rows],
            corpus.centred_by_fold(rows, expit(logits)),
        )
        present, who, replies = np.unique(addressee, return_inverse=True, return_counts=True)
        averaging = sparse.csr_array(
            (1 / replies[who], (who, np.arange(len(rows)))), shape=(len(present), len(rows))
        )
        return cls(corpus.label[present], averaging @ centred, averaging)


@dataclass(frozen=True)
class Controls:
    columns: np.ndarray  # (addressees, columns), with the constant
    held: list[str]
    not_held: dict[str, str]  # why not, by trait

    @classmethod
    def of(cls, traits: list[Trait], rows: np.ndarray, averages: Averages) -> "Controls":
        gender = averages.label.astype(float)
        columns, held, not_held = np.ones((len(gender), 1)), [], {}
        for trait in traits:
            try:
                wider = np.hstack([columns, _trait_columns(trait, rows, averages)])
                if (left_unexplained(gender, wider) ** 2).mean() < _LEAST_OVERLAP * gender.var():
                    raise UnsupportedError("the genders hardly ever share a value of it")
            except UnsupportedError as error:
                not_held[trait.name] = str(error)
            else:
                columns = wider
                held.append(trait.name)
        return cls(columns, held, not_held)


def _trait_columns(trait: Trait, rows: np.ndarray, averages: Averages) -> np.ndarray:
    """A quantity's mean, or the share of an addressee's matched replies under each value."""
    used, codes = np.unique(trait.codes[rows], return_inverse=True)
    values = pd.Series([trait.values[code] for code in used], dtype="str")
    if values.isna().all():
        raise UnsupportedError("no matched reply has a value of it")
    values = values.mask(values.isin(MISSING))
    numbers = read_numbers(values)
    if numbers.nunique() >= _FEWEST_QUANTITIES and numbers.count() > values.count() / 2:
        # Any word among the numbers, such as "hidden" or "10k+", is a value of its own.
        standardised = ((numbers - numbers.mean()) / numbers.std()).fillna(0)
        others = pd.get_dummies(values.fillna("").where(numbers.isna()))
        return averages.averaging @ np.column_stack([standardised, others]).astype(float)[codes]
    # However a number is written, it is one value.
    codes = pd.factorize(numbers.astype(object).fillna(values), use_na_sentinel=False)[0][codes]
    if codes.max() >= _MOST_VALUES:
        raise UnsupportedError(f"it has over {_MOST_VALUES:,} values")
    indicators = sparse.csr_array((np.ones(len(codes)), (np.arange(len(codes)), codes)))
    return (averages.averaging @ indicators).toarray()


def estimate_gap(name: str, averages: Averages, controls: np.ndarray) -> Estimate:
    gap = hc2_coefficient(averages.score, averages.label.astype(float), controls)
    second = averages.score[averages.label == 0].mean()
    se = gap.se * _CROSS_FITTING_INFLATION
    return one_sided(t_estimate(name, gap.estimate, se, gap.df, len(averages.label), second))


def gap_sums(averages: Averages, controls: np.ndarray) -> list[dict[str, float]]:
    """For each gender, the sums that give the gap and its error without showing any addressee."""
    fit = hc2_coefficient(averages.score, averages.label.astype(float), controls)
    products = pd.DataFrame({"xx": fit.x**2, "xy": fit.x * fit.y, "yy": fit.y**2})
    terms = products.join(products.mul(fit.weight, axis=0).add_prefix("weighted_"))
    return terms.groupby(averages.label).sum().reset_index(names="label").to_dict("records")
