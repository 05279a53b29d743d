"""Files of texts to score, with or without labels, and of scores to estimate from."""

from pathlib import Path

import pandas as pd

from gnorms import sql
from gnorms.errors import InputError, UnsupportedError
from gnorms.files import open_text
from gnorms.ingest.columns import ColumnSpec, Field
from gnorms.ingest.fields import AUTHOR, TEXT, TIME
from gnorms.ingest.staging import Clock, stage_records
from gnorms.ingest.summary import Summary
from gnorms.settings.bias import Transfer
from gnorms.text.numbers import read_numbers


def read_texts(file: Path, column: str | None) -> list[str]:
    """A .txt file has a text on each line. Any other is a table with a text column."""
    if ".txt" in [suffix.lower() for suffix in file.suffixes[-2:]] and column is None:
        with open_text(file) as stream:
            return [line.strip() for line in stream if line.strip()]
    wanted = ColumnSpec({"text": Field(TEXT, column, True, "Name the right one with --column.")})
    return _read_whole(file, wanted, "given_texts", Clock())["text"].tolist()


def read_labelled(file: Path, transfer: Transfer) -> pd.DataFrame:
    """`text`, and a `label` of 1 where the file has one of the positive values."""
    remedy = (
        'Name it under [[transfer]], as {} = "...". For a file with no header, list its columns, '
        'as header = ["text", "label"].'
    )
    fields = {
        "text": Field(TEXT, transfer.text, True, remedy.format("text")),
        "label": Field("label class", transfer.label, True, remedy.format("label")),
    }
    records = _read_whole(file, ColumnSpec(fields, transfer.header), "given_labelled", Clock())
    positive = records["label"].isin(transfer.positive)
    if positive.all() or not positive.any():
        found = ", ".join(label[:20] for label in records["label"].value_counts().index[:10])
        raise InputError(
            f"{file}: `positive` must match some labels and not others. The labels are: {found}."
        )
    return pd.DataFrame({"text": records["text"], "label": positive.astype(int)})


def read_scores(file: Path, timezone: str, day_first: bool | None) -> pd.DataFrame:
    """`time` on the zone's clock, `label` and `score`, and any optional columns."""
    required = {"time": TIME, "label": "label", "score": "score probability"}
    wanted = ColumnSpec(
        {
            name: Field(obvious, required=True, remedy=f"Give the right one the heading `{name}`.")
            for name, obvious in required.items()
        }
        | {"author": Field(AUTHOR), "topic": Field("topic"), "control": Field("control")}
        | {"text": Field("text"), "weight": Field("weight")}
    )
    clock = Clock(timezone, day_first, "Pass --day-first or --month-first.")
    return _read_whole(file, wanted, "given_scores", clock).dropna(axis=1, how="all")


def _read_whole(file: Path, wanted: ColumnSpec, macro: str, clock: Clock) -> pd.DataFrame:
    """Each row is a result of its own here, so one that cannot be read is an error."""
    frames = []
    for staged in stage_records(file, wanted, None, clock, Summary()):
        times = (staged.day_first, clock.own_abbreviations()) if "time" in wanted.fields else ()
        frames.append(staged.connection.sql(sql.macro(macro, *times)).df().assign(unit=staged.unit))
    if not frames:
        raise InputError(f"{file} has no rows.")
    records = pd.concat(frames, ignore_index=True)
    for name in ("score", "weight") if "score" in records else ():
        if name == "score" or records[name].notna().any():
            try:
                records[name] = read_numbers(records[name])
            except UnsupportedError as error:
                raise InputError(f"{file}: the {name} cannot be read, as {error}.") from error
            unread = records[name].isna() & records["problem"].isna()
            problem = f"the {name} is not a number"
            records["problem"] = records["problem"].astype(object).mask(unread, problem)
    bad = records.dropna(subset="problem")
    if len(bad):
        first = bad.iloc[0]
        raise InputError(
            f"{file}, {first['unit']} {first['place']}: {first['problem'].replace('_', ' ')} "
            f"({len(bad):,} of {len(records):,} records cannot be read). Mend or remove them."
        )
    return records
