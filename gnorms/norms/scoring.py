"""Scoring the sample in batches, each text by models that were not trained on it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from gnorms.models.topics import Topics
from gnorms.models.vocabulary import Vocabulary
from gnorms.norms.classifiers import Classifier

SCHEMA = pa.schema(
    [
        ("model", pa.string()),
        ("text_id", pa.int64()),
        ("score", pa.float64()),
        ("topic", pa.int32()),
    ]
)


def score_batch(
    classifiers: Sequence[Classifier], topics: Topics, vocabulary: Vocabulary, batch: pa.RecordBatch
) -> pa.Table:
    columns = {classifier.recipe.column for classifier in classifiers}
    texts = {column: vocabulary.encode(batch[column]) for column in columns}
    series, split = (
        batch[name].to_numpy(zero_copy_only=False) for name in ("series", "paper_split")
    )
    folds, text_ids = batch["fold"].to_numpy(), batch["text_id"].to_numpy()
    topic = topics.assign(texts["masked"])
    tables = [SCHEMA.empty_table()]
    for classifier in classifiers:
        recipe = classifier.recipe
        wanted = series == recipe.series
        if recipe.profile == "paper":
            wanted &= (split == "test") | (split == "evaluation")
        if len(rows := np.flatnonzero(wanted)):
            scores = classifier.held_out_scores(texts[recipe.column].take(rows), folds[rows])
            tables.append(
                pa.table(
                    [pa.repeat(recipe.name, len(rows)), text_ids[rows], scores, topic[rows]], SCHEMA
                )
            )
    return pa.concat_tables(tables)
