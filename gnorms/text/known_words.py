"""What a language pack knows of names. The corpus's own capitals tell the rest."""

from collections.abc import Mapping

import pyarrow as pa

from gnorms.text.masks import as_tokens, is_name_mask
from gnorms.text.pack import Pack


def known_words(pack: Pack, masks: Mapping[str, str]) -> pa.Table:
    """Each `word` and its `kind`, for the macro `word_kinds`."""
    kinds = dict.fromkeys(as_tokens(pack.function_words), "function")
    kinds |= {word: "name" for word, replacement in masks.items() if is_name_mask(replacement)}
    kinds |= dict.fromkeys(as_tokens(pack.grammar.all_pronouns), "pronoun")
    return pa.table({"word": list(kinds), "kind": list(kinds.values())})
