"""The warehouse's tokeniser, for a list of texts."""

import gc
from collections.abc import Iterable

import pyarrow as pa

from gnorms import sql
from gnorms.errors import InputError

_ROWS_PER_THREAD = 4096


def tokenize(texts: Iterable[str]) -> list[list[str]]:
    """Split each text into lower-case tokens, as a study does."""
    with sql.connect() as connection:
        connection.register("texts", text_table(texts))
        found = connection.sql(sql.macro("tokenise_texts", "texts")).to_arrow_table()
    # Millions of new lists would set off the cycle collector again and again.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return found["tokens"].to_pylist()
    finally:
        if collecting:
            gc.enable()


def text_table(texts: Iterable[str]) -> pa.Table:
    """One `text` column, in batches for DuckDB's threads. A missing text is empty."""
    if isinstance(texts, str):
        raise InputError("Expected a list of texts, not one string. Put it in a list: [text].")
    column = pa.array(texts, pa.large_string(), from_pandas=True).fill_null("")
    table = pa.table({"text": column})
    return pa.Table.from_batches(table.to_batches(_ROWS_PER_THREAD), table.schema)
