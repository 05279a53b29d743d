"""The warehouse's tokeniser, for a list of texts."""

from collections.abc import Iterable

import pyarrow as pa

from gnorms import sql
from gnorms.collector import collector_paused
from gnorms.errors import InputError


def tokenize(texts: Iterable[str]) -> list[list[str]]:
    """Split each text into lower-case tokens, as a study does."""
    found = sql.on_tables("tokenise_texts", texts=text_table(texts))
    with collector_paused():
        return found["tokens"].to_pylist()


def text_table(texts: Iterable[str]) -> pa.Table:
    """Each `text` and its `number`, in batches for DuckDB's threads. A missing text is empty."""
    if isinstance(texts, str):
        raise InputError("Expected a list of texts, not one string. Put it in a list: [text].")
    column = pa.array(texts, pa.large_string(), from_pandas=True).fill_null("")
    return sql.for_threads(pa.table({"text": column, "number": pa.arange(0, len(column))}))
