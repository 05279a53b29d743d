"""A folder of trained classifiers, as safetensors and JSON."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pydantic import TypeAdapter
from safetensors.numpy import load_file, save_file

from gnorms.files import read_json, write_json
from gnorms.models.device import best_device
from gnorms.models.linear import LinearModel
from gnorms.models.networks import Design, build_network
from gnorms.models.topics import Topics
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.classifiers import Classifier, Member, Trial
from gnorms.norms.recipes import Recipe


@dataclass(frozen=True)
class Catalogue:
    trials: list[Trial]  # the models that are kept
    selected: list[str]
    search: list[Trial]

    def scorer(self, recipe: Recipe) -> str:
        """`robust` names the series of the verdict's model. Its rivals go by their family."""
        rival = recipe.profile == "robust" and recipe.name not in self.selected
        return recipe.family if rival else recipe.profile

    def chosen(self, profile: str) -> Trial | None:
        """The profile's selected model of the gender series."""
        selected = (t for t in self.trials if t.recipe.name in self.selected)
        return next(
            (t for t in selected if (t.recipe.profile, t.recipe.series) == (profile, "gender")),
            None,
        )


@dataclass(frozen=True)
class Shelf:
    folder: Path

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.folder)

    def put_vocabulary(self, vocabulary: Vocabulary) -> None:
        vocabulary.save(self.folder)

    def vectors(self, profile: str) -> torch.Tensor:
        table = load_file(self.folder / f"vectors-{profile}.safetensors")["table"]
        return torch.from_numpy(table).to(best_device())

    def put_vectors(self, profile: str, table: np.ndarray) -> None:
        save_file({"table": table}, self.folder / f"vectors-{profile}.safetensors")

    def topics(self) -> Topics:
        return Topics(**load_file(self.folder / "topics.safetensors"))

    def put_topics(self, topics: Topics) -> None:
        save_file(vars(topics), self.folder / "topics.safetensors")

    def put(self, classifier: Classifier, piece: str = "") -> None:
        arrays: dict[str, np.ndarray] = {}
        folds: list[list[dict[str, Any]]] = []
        for fold, members in enumerate(classifier.folds):
            folds.append([])
            for number, member in enumerate(members):
                entry: dict[str, Any] = {"slope": member.slope, "intercept": member.intercept}
                if not isinstance(member.model, LinearModel):
                    entry |= {"design": asdict(member.model.design), "width": member.model.width}
                own = member.model.arrays()
                arrays |= {f"{fold}/{number}/{name}": values for name, values in own.items()}
                folds[-1].append(entry)
        save_file(arrays, self.folder / f"{classifier.recipe.name}{piece}.safetensors")
        write_json(self.folder / f"{classifier.recipe.name}{piece}.json", folds)

    def get(self, recipe: Recipe, piece: str = "") -> Classifier:
        arrays = load_file(self.folder / f"{recipe.name}{piece}.safetensors")
        folds = read_json(self.folder / f"{recipe.name}{piece}.json")
        needs_vectors = any("design" in entry for entries in folds for entry in entries)
        vectors = self.vectors(recipe.profile) if needs_vectors else torch.zeros(0)

        def restore(prefix: str, entry: Mapping[str, Any]) -> Member:
            own = {
                name.removeprefix(prefix): v
                for name, v in arrays.items()
                if name.startswith(prefix)
            }
            if "design" not in entry:
                return Member(LinearModel(**own), entry["slope"], entry["intercept"])
            network = build_network(Design(**entry["design"]), vectors, entry["width"])
            network.load_state_dict({name: torch.from_numpy(v) for name, v in own.items()})
            return Member(network, entry["slope"], entry["intercept"])

        members = [
            [restore(f"{fold}/{number}/", entry) for number, entry in enumerate(entries)]
            for fold, entries in enumerate(folds)
        ]
        return Classifier(recipe, members)

    def remove(self, recipe: Recipe) -> None:
        for file in self.folder.glob(f"{recipe.name}.*"):
            file.unlink()

    def put_catalogue(self, catalogue: Catalogue) -> None:
        write_json(self.folder / "catalogue.json", asdict(catalogue))

    def catalogue(self) -> Catalogue:
        return TypeAdapter(Catalogue).validate_json((self.folder / "catalogue.json").read_bytes())
