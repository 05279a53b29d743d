"""The warehouse's tokeniser, for a list of texts."""

from collections.abc import Iterable

import pyarrow as pa

from gnorms import sql
from gnorms.collector import collector_paused
from gnorms.errors import InputError


def tokenize(texts: Iterable[str]) -> list[list[str]]:
    """Split each text into lower-case tokens, as a study does."""
    with sql.connect() as connection:
        connection.register("texts", text_table(texts))
        found = connection.sql(sql.macro("tokenise_texts", "texts")).to_arrow_table()
    with collector_paused():
        return found["tokens"].to_pylist()


def text_table(texts: Iterable[str]) -> pa.Table:
    """One `text` column, in batches for DuckDB's threads. A missing text is empty."""
    if isinstance(texts, str):
        raise InputError("Expected a list of texts, not one string. Put it in a list: [text].")
    column = pa.array(texts, pa.large_string(), from_pandas=True).fill_null("")
    return sql.for_threads(pa.table({"text": column}))
