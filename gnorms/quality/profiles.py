"""Profiles of the stages whose output lies outside the warehouse."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors.numpy import load_file

from gnorms.files import read_json
from gnorms.norms.examples import Examples
from gnorms.norms.shelf import Shelf
from gnorms.norms.vectors import WordVectors
from gnorms.results import Estimate

_OUTSIDE_REQUEST = re.compile(
    r"<script|<link[^>]+href=\"(?!data:)|<[^>]+\s(?:src|xlink:href)=\"(?:https?:)?//"
)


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


def profile_estimates(estimates: Iterable[Estimate]) -> pd.DataFrame:
    frame = pd.DataFrame(map(asdict, estimates), columns=[field.name for field in fields(Estimate)])
    numbers = frame.drop(columns="id").astype(float)
    return numbers.assign(id=frame["id"], not_finite=(~np.isfinite(numbers)).sum(axis=1))


def profile_report(out: Path, authors_of_words: Iterable[int]) -> pd.DataFrame:
    results = read_json(out / "results.json")
    counts = results["counts"]
    row = {
        "unaccounted": counts["read"] - counts["kept"] - sum(counts["dropped"].values()),
        "selected_models": sum(model["selected"] for model in results["models"]),
        "outside_requests": len(_OUTSIDE_REQUEST.findall((out / "report.html").read_text("utf-8"))),
        "fewest_authors": min(authors_of_words, default=np.nan),
    }
    return pd.DataFrame([row])
