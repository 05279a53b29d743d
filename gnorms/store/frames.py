"""A folder of small tables, as Parquet."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq


def write_frames(frames: Mapping[str, pd.DataFrame], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, frame in frames.items():
        frame.to_parquet(folder / f"{name}.parquet", index=False)


def read_frame(file: Path) -> pd.DataFrame:
    # pandas would take a folder named like `x=1` for a column.
    return pq.ParquetFile(file).read().to_pandas()


def read_frames(folder: Path) -> dict[str, pd.DataFrame]:
    return {file.stem: read_frame(file) for file in folder.glob("*.parquet")}
