"""What a language pack knows of names. The corpus's own capitals tell the rest."""

from collections.abc import Iterable, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from gnorms.text.masks import as_tokens, is_name_mask
from gnorms.text.pack import Pack


def known_words(pack: Pack, masks: Mapping[str, str], spared: Iterable[str] = ()) -> pa.Table:
    """Each `word` and its `kind`, for the macro `word_kinds`. Pronouns are `never` names."""
    kinds = dict.fromkeys(as_tokens(pack.function_words), "function")
    kinds |= {word: "name" for word, replacement in masks.items() if is_name_mask(replacement)}
    kinds |= dict.fromkeys(as_tokens([*pack.grammar.all_pronouns, *spared]), "never")
    return pa.table({"word": list(kinds), "kind": list(kinds.values())})


def listed_names(pack: Pack, masks: Mapping[str, str]) -> pa.Table:
    """The kinds of words before any corpus has been read."""
    return known_words(pack, masks).filter(pc.field("kind") == "name")
