"""What the bias study puts in place of overtly gendered words and of names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gnorms import sql
from gnorms.text.known_words import listed_names
from gnorms.text.masks import (
    NAME,
    PERSON,
    PRONOUN,
    as_tokens,
    is_name_mask,
    with_one_mask_for_people,
)
from gnorms.text.pack import BLANK, Pack
from gnorms.text.tokens import text_table


@dataclass(frozen=True)
class Substitutions:
    table: pa.Table  # token, replacement, kind
    word_kinds: pa.Table | None = None  # word, kind; none where every model reads the masks

    @classmethod
    def of(cls, pack: Pack, masks: Mapping[str, str]) -> "Substitutions":
        grammar, titles = pack.grammar, as_tokens(pack.grammar.titles)
        addresses = titles | as_tokens(grammar.forms_of_address)
        rows = {word: (word, "function") for word in as_tokens(pack.function_words)}
        for word, replacement in with_one_mask_for_people(masks, addresses).items():
            if is_name_mask(replacement):
                rows[word] = " ".join([NAME, *replacement.split()[1:]]), "name"
            else:
                rows[word] = replacement, "gendered"
        for forms in grammar.pronouns.values():
            for form, blanked in forms.items():
                rows |= dict.fromkeys(
                    as_tokens([form]), (blanked.replace(BLANK, PRONOUN), "gendered")
                )
        rows |= dict.fromkeys(titles, (PERSON, "title"))
        listed = [(word, *row) for word, row in rows.items()]
        endings = [(None, ending, "ending") for ending in ("", *grammar.endings)]
        columns = zip(*listed, *endings, strict=True)
        headings = ["token", "replacement", "kind"]
        table = pa.table([pa.array(column, pa.string()) for column in columns], headings)
        return cls(table, listed_names(pack, masks))

    def apply(self, texts: Iterable[str], names: Sequence[str] | None = None) -> pa.Table:
        """Each text's tokens: `masked` as the paper's models read them, `neutral` as the verdict's.

        `names` has those of each text's addressee.
        """
        table = text_table(texts)
        named = pa.nulls(len(table), pa.string()) if names is None else pa.array(names, pa.string())
        table = table.append_column("names", named)
        kinds = {} if self.word_kinds is None else {"kinds": self.word_kinds}
        return sql.on_tables("substitute_texts", texts=table, substitutions=self.table, **kinds)

    def save(self, folder: Path) -> None:
        pq.write_table(self.table, folder / "substitutions.parquet")
        if self.word_kinds is not None:
            pq.write_table(self.word_kinds, folder / "word_kinds.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Substitutions":
        files = (folder / f"{name}.parquet" for name in ("substitutions", "word_kinds"))
        return cls(*(pq.ParquetFile(file).read() for file in files if file.exists()))
