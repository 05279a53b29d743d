"""Which classifiers each effort trains."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from gnorms.models.networks import PAPER_DESIGNS, Design, Imbalance
from gnorms.settings.common import Effort

BLEND_PARTS = ("logistic", "lstm")
_NETWORKS = {"quick": [], "standard": ["lstm"], "full": ["bow_wv", "lstm", "cnn"]}
_IMBALANCE_REMEDIES: tuple[Imbalance, ...] = ("balanced_batches", "weighted_loss")
_DROPOUTS = (0.0, 0.25, 0.5)


@dataclass(frozen=True)
class Recipe:
    profile: str  # robust, adherence or paper
    family: str
    masked: bool = True
    series: str = "gender"
    design: Design | None = None

    @property
    def name(self) -> str:
        parts = [self.profile, self.series, "masked" if self.masked else "unmasked", self.family]
        if design := self.design:
            vectors = "retrained" if design.retrain_vectors else "frozen"
            parts += [f"{design.units}", f"{design.dropout * 100:.0f}", design.imbalance, vectors]
        return "-".join(parts)

    @property
    def column(self) -> str:
        """The sample's column that this model reads."""
        return "masked" if self.masked else "blanked"


def recipes(effort: Effort, designs: Mapping[str, Design] = PAPER_DESIGNS) -> list[Recipe]:
    """The search's `designs` serve the paper profile alone: robust's held-out posts chose them."""
    families = ["naive_bayes", "logistic", *_NETWORKS[effort]]
    planned = [Recipe("robust", family, design=PAPER_DESIGNS.get(family)) for family in families]
    planned.append(Recipe("adherence", "logistic"))
    planned += [Recipe("paper", family, design=designs.get(family)) for family in families]
    if effort != "quick":
        planned += [
            Recipe("paper", family, False, design=designs.get(family)) for family in families
        ]
        planned.append(Recipe("paper", "lstm", False, "placebo", designs["lstm"]))
    return planned


def paper_family(effort: Effort) -> str:
    return "naive_bayes" if effort == "quick" else "lstm"


def first_search_round() -> list[Recipe]:
    """Appendix A5: the way of handling imbalance, and whether the vectors are retrained."""
    starts = [Design("lstm", 250, 0.5), Design("cnn", 100, 0.5), Design("bow_wv")]
    designs = [
        replace(start, imbalance=imbalance, retrain_vectors=retrain)
        for start, imbalance, retrain in product(starts, _IMBALANCE_REMEDIES, (True, False))
        if not (retrain and start.family == "bow_wv")
    ]
    return [Recipe("paper", design.family, design=design) for design in designs]


def second_search_round(best: Mapping[str, Design]) -> list[Recipe]:
    """Size and dropout, given the first round's winners."""
    designs = [
        replace(best["lstm"], units=u, dropout=d) for u, d in product((125, 250, 500), _DROPOUTS)
    ]
    designs += [replace(best["cnn"], dropout=dropout) for dropout in _DROPOUTS]
    return [Recipe("paper", one.family, design=one) for one in designs if one not in best.values()]


def best_designs(tried: Sequence[tuple[Recipe, float]]) -> dict[str, Design]:
    """Each family's design with the best validation AUC."""
    ranked = sorted(tried, key=lambda trial: trial[1])
    return PAPER_DESIGNS | {recipe.family: recipe.design for recipe, _ in ranked if recipe.design}
