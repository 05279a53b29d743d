"""A folder of the study's trained models, with all that they need to read a new reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from safetensors.numpy import load_file, save_file

from gnorms.bias.fitting import Model
from gnorms.bias.variants import VARIANTS, Variant
from gnorms.models.bilstm import BiLstm
from gnorms.models.device import best_device
from gnorms.models.linear import LinearModel
from gnorms.models.vocabulary import Vocabulary


@dataclass(frozen=True)
class Shelf:
    folder: Path

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.folder)

    def files(self, variant: Variant) -> list[Path]:
        return sorted(self.folder.glob(f"{variant.name}-*.safetensors"))

    def trained(self, profile: str | None = None) -> list[Variant]:
        return [one for one in VARIANTS if profile in (None, one.profile) and self.files(one)]

    def headline(self) -> Variant | None:
        """The paper's variant with the most confounds removed."""
        return next(reversed(self.trained("paper")), None)

    def put(self, variant: Variant, models: Sequence[Model]) -> None:
        for fold, model in enumerate(models):
            save_file(model.arrays(), self.folder / f"{variant.name}-{fold}.safetensors")

    def get(self, variant: Variant) -> list[Model]:
        return [_restore(file) for file in self.files(variant)]


def _restore(file: Path) -> Model:
    arrays = load_file(file)
    if "terms" in arrays:
        return LinearModel(**arrays)
    state = {name: torch.from_numpy(values) for name, values in arrays.items()}
    return BiLstm.from_state(state).to(best_device())
