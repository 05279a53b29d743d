"""The robust profile on arrays in memory, for when it must run many times over."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit

from gnorms import sql
from gnorms.models.family import Context
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.examples import Examples
from gnorms.norms.model_specs import VERDICT_SPEC


def refit_and_score(examples: Examples, vocabulary: Vocabulary) -> np.ndarray:
    """Held-out scores from the verdict's model."""
    fitted = examples.fit(VERDICT_SPEC, Context(vocabulary))
    return expit(fitted.held_out_logits(examples.texts, examples.fold))


def measures_of(texts: pd.DataFrame, scores: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """Rows as in `norms_measures`. `scores` has those of `texts`, for separation or adherence."""
    columns = ["side", "day_offset", "has_twin", "label", "weight", "topic"]
    common = pa.Table.from_pandas(texts[columns].assign(event=1), preserve_index=False)
    for name in ("model", "subgroup"):
        common = common.append_column(name, pa.nulls(len(texts), pa.string()))
    scored = pa.concat_tables(
        common.append_column("measure", pa.repeat(measure, len(texts))).append_column(
            "score", pa.array(values)
        )
        for measure, values in scores.items()
    )
    return sql.on_tables("score_measures", scored=scored).to_pandas()
