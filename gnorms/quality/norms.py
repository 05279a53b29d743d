"""Profiles of the norms stages whose output lies outside the warehouse."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from safetensors.numpy import load_file

from gnorms.norms.examples import Examples
from gnorms.norms.shelf import Shelf
from gnorms.norms.vectors import WordVectors


def profile_vectors(trained: Mapping[str, WordVectors]) -> pd.DataFrame:
    rows = [
        (
            name,
            int((~np.isfinite(vectors.table)).sum()),
            int((np.abs(np.linalg.norm(vectors.table, axis=1) - 1) > 1e-3).sum()),
            len(vectors.table) - len(set(vectors.words)),
        )
        for name, vectors in trained.items()
    ]
    return pd.DataFrame(rows, columns=["profile", "not_finite", "not_unit_length", "unnamed_rows"])


def profile_classifiers(shelf: Shelf, examples: Examples) -> pd.DataFrame:
    catalogue = shelf.catalogue()
    rows = []
    for trial in catalogue.trials:
        recipe = trial.recipe
        arrays = load_file(shelf.folder / f"{recipe.name}.safetensors").values()
        splits = examples.splits(recipe.profile)
        leaked = sum(len(np.intersect1d(split.train, split.validation)) for split in splits)
        if recipe.profile != "paper":
            seen = (examples.fold[np.r_[split.train, split.validation]] for split in splits)
            leaked += sum(int((folds == fold).sum()) for fold, folds in enumerate(seen))
        rows.append(
            {
                "model": recipe.name,
                "not_finite": sum(int((~np.isfinite(values)).sum()) for values in arrays),
                "leaked": leaked,
                "behind_verdict": int(
                    recipe.profile == "robust" and recipe.name in catalogue.selected
                ),
            }
        )
    return pd.DataFrame(rows)
