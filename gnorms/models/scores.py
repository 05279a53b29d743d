"""The scores table: one row for each model and each text that it scored, as Parquet files."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from gnorms.files import replacing

SCHEMA = pa.schema({"model": pa.string(), "text_id": pa.int64(), "logit": pa.float64()})


def write_scores(
    stage: Path, model: str, text_ids: np.ndarray, logits: np.ndarray, shard: int = 0
) -> None:
    with replacing(stage / "scores" / f"{model}.{shard}.parquet") as path:
        pq.write_table(pa.table([pa.repeat(model, len(logits)), text_ids, logits], SCHEMA), path)


def score_files(stage: Path, model: str = "*") -> list[Path]:
    return sorted(stage.glob(f"scores/{model}.*.parquet"))


def read_logits(stage: Path, model: str, texts: int) -> np.ndarray:
    """By text id, and missing where the model gave no score."""
    logits = np.full(texts, np.nan, np.float32)
    for file in score_files(stage, model):
        rows = pq.ParquetFile(file).read(["text_id", "logit"])
        logits[rows["text_id"].to_numpy()] = rows["logit"].to_numpy()
    return logits
