"""A profile's pronouns and masks, as the tables that SQL joins to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gnorms import sql
from gnorms.errors import InputError
from gnorms.text.known_words import listed_names
from gnorms.text.masks import NAME, PRONOUN, is_name_mask, with_one_mask_for_people
from gnorms.text.pack import Pack, PronounPair
from gnorms.text.tokens import text_table, tokenize


@dataclass(frozen=True)
class Lexicon:
    pronouns: pa.Table  # pair, token, label, replacement
    masks: pa.Table  # token, replacement
    word_kinds: pa.Table | None = None  # word, kind; none where the masks hold the names

    @classmethod
    def of_paper(cls, pack: Pack, masks: Mapping[str, str]) -> "Lexicon":
        """Subject pronouns, names from lists, and a mask for each pair of words."""
        pairs = {"gender": pack.grammar.pronouns, "placebo": pack.grammar.placebo or {}}
        return cls(_pronoun_table(pack, pairs), _mask_table(masks))

    @classmethod
    def of_robust(cls, pack: Pack, masks: Mapping[str, str]) -> "Lexicon":
        """Pronouns in any case, one mask for all words for a person, and the pack's own names."""
        grammar = pack.grammar
        people = [*grammar.titles, *grammar.forms_of_address, *grammar.words_for_people]
        merged = with_one_mask_for_people(masks, people)
        gendered = {word: mask for word, mask in merged.items() if not is_name_mask(mask)}
        return cls(pronouns_in_any_case(pack), _mask_table(gendered), listed_names(pack, masks))

    def replacements(self) -> dict[str, str]:
        """What each word becomes in a text with a gendered pronoun."""
        own = (row for row in self.pronouns.to_pylist() if row["pair"] == "gender")
        kinds = self.word_kinds.to_pylist() if self.word_kinds else []
        return (
            dict(zip(*self.masks.to_pydict().values(), strict=True))
            | {row["word"]: NAME for row in kinds if row["kind"] == "name"}
            | {row["token"]: row["replacement"] for row in own}
        )

    def apply(self, texts: Iterable[str]) -> pa.Table:
        """Each text's `masked` tokens, in order, as the study's models saw theirs."""
        return sql.on_tables("mask_texts", texts=text_table(texts), **self._tables())

    def save(self, folder: Path) -> None:
        for name, table in self._tables().items():
            pq.write_table(table, folder / f"{name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        files = (folder / f"{name}.parquet" for name in ("pronouns", "masks", "word_kinds"))
        return cls(*(pq.ParquetFile(file).read() for file in files if file.exists()))

    def _tables(self) -> dict[str, pa.Table]:
        return {name: table for name, table in vars(self).items() if table is not None}


def pronouns_in_any_case(pack: Pack) -> pa.Table:
    grammar = pack.grammar
    others = grammar.other_pronouns if isinstance(grammar.other_pronouns, dict) else {}
    pair = {
        pronoun: dict.fromkeys(others.get(pronoun, ()), PRONOUN) | forms
        for pronoun, forms in grammar.pronouns.items()
    }
    return _pronoun_table(pack, {"gender": pair})


def _pronoun_table(pack: Pack, pairs: Mapping[str, PronounPair]) -> pa.Table:
    rows = {}
    for pair, pronouns in pairs.items():
        for label, forms in enumerate(pronouns.values()):
            for tokens, (form, blanked) in zip(tokenize(list(forms)), forms.items(), strict=True):
                if len(tokens) != 1:
                    raise InputError(f"{pack.folder / 'pack.toml'}: `{form}` is not one word.")
                row = {"pair": pair, "token": tokens[0], "label": label}
                rows[pair, tokens[0]] = row | {"replacement": " ".join(blanked.split())}
    return pa.Table.from_pylist(list(rows.values()))


def _mask_table(masks: Mapping[str, str]) -> pa.Table:
    words = {"token": list(masks), "replacement": list(masks.values())}
    return pa.table({name: pa.array(values, pa.string()) for name, values in words.items()})
