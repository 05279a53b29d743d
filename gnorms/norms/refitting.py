"""The robust profile on arrays in memory, for when it must run many times over."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from gnorms import sql
from gnorms.norms.classifiers import fit_classifier, validate
from gnorms.norms.examples import Examples
from gnorms.norms.recipes import recipes


def refit_and_score(examples: Examples, profile: str = "robust") -> np.ndarray:
    """Held-out scores from the profile's best model at quick effort."""
    planned = [recipe for recipe in recipes("quick") if recipe.profile == profile]
    fitted = [fit_classifier(recipe, examples, None, width=0, seed=0) for recipe in planned]
    best = (
        max(fitted, key=lambda one: validate(one, examples).auc or 0) if fitted[1:] else fitted[0]
    )
    return best.held_out_scores(examples.texts, examples.fold)


def cells_of(texts: pd.DataFrame, scores: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """The cells of `norms_periods`, from each scorer's scores of `texts`."""
    columns = ["side", "day_offset", "has_twin", "label", "weight", "topic"]
    common = pa.Table.from_pandas(texts[columns], preserve_index=False)
    placed = pa.concat_tables(
        common.append_column("scorer", pa.repeat(scorer, len(texts)))
        .append_column("stratum", pa.nulls(len(texts), pa.string()))
        .append_column("score", pa.array(values))
        for scorer, values in scores.items()
    )
    with sql.connect() as connection:
        connection.register("placed", placed)
        return connection.sql(sql.macro("period_cells", "placed")).df()
