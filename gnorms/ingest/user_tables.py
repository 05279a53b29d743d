"""Files of texts to score, and of scores to estimate from. They are read as files of posts are."""

from pathlib import Path

import pandas as pd

from gnorms import sql
from gnorms.errors import InputError
from gnorms.files import open_text
from gnorms.ingest.columns import Wanted
from gnorms.ingest.staging import place_name, prepare_times, stage_records


def read_texts(file: Path, column: str | None) -> list[str]:
    """A .txt file has a text on each line. Any other is a table with a text column."""
    if ".txt" in [suffix.lower() for suffix in file.suffixes[-2:]] and column is None:
        with open_text(file) as stream:
            return [line.strip() for line in stream if line.strip()]
    wanted = Wanted({"text": column}, ("text",), "Name the right one with --column.")
    with sql.connect() as connection:
        stage_records(connection, file, wanted)
        records = connection.sql(sql.macro("given_texts")).df()
    _refuse_problems(file, records)
    return records["text"].tolist()


def read_scores(file: Path, timezone: str, day_first: bool | None) -> pd.DataFrame:
    """`time` on the zone's clock, `label` and `score`, and any `author`, `topic` and `control`."""
    fields = dict.fromkeys(("time", "author", "label", "score", "topic", "control"))
    wanted = Wanted(fields, ("time", "label", "score"), "Give the right one the heading `{field}`.")
    with sql.connect() as connection:
        stage_records(connection, file, wanted)
        order = prepare_times(
            connection, file, timezone, day_first, "Pass --day-first or --month-first."
        )
        records = connection.sql(sql.macro("given_scores", order)).df()
    _refuse_problems(file, records)
    return records.dropna(axis=1, how="all") if len(records) else records


def _refuse_problems(file: Path, records: pd.DataFrame) -> None:
    bad = records.dropna(subset="problem")
    if len(bad):
        raise InputError(
            f"{file}, {place_name(file)} {bad['place'].iloc[0]}: "
            f"{bad['problem'].iloc[0].replace('_', ' ')} "
            f"({len(bad):,} of {len(records):,} records cannot be read). Mend or remove them."
        )
