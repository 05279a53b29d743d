"""A study's pronouns and masks, as the tables that SQL joins to."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from gnorms import sql
from gnorms.errors import InputError
from gnorms.text.pack import Pack
from gnorms.text.tokens import text_table, tokenize


@dataclass(frozen=True)
class Lexicon:
    pronouns: pa.Table  # pair, token, label, replacement
    masks: pa.Table  # token, replacement

    @classmethod
    def of(cls, pack: Pack, masks: dict[str, str]) -> "Lexicon":
        pairs = {"gender": pack.grammar.pronouns, "placebo": pack.grammar.placebo}
        rows = {}
        for pair, pronouns in pairs.items():
            for label, forms in enumerate((pronouns or {}).values()):
                for tokens, (form, blanked) in zip(
                    tokenize(list(forms)), forms.items(), strict=True
                ):
                    if len(tokens) != 1:
                        raise InputError(f"{pack.folder / 'pack.toml'}: `{form}` is not one word.")
                    row = {"pair": pair, "token": tokens[0], "label": label}
                    rows[pair, tokens[0]] = row | {"replacement": " ".join(blanked.split())}
        words = {"token": list(masks), "replacement": list(masks.values())}
        table = pa.table({name: pa.array(values, pa.string()) for name, values in words.items()})
        return cls(pa.Table.from_pylist(list(rows.values())), table)

    def replacements(self) -> dict[str, str]:
        """What each word becomes in a text with a gendered pronoun."""
        own = (row for row in self.pronouns.to_pylist() if row["pair"] == "gender")
        masks = zip(*self.masks.to_pydict().values(), strict=True)
        return dict(masks) | {row["token"]: row["replacement"] for row in own}

    def apply(self, texts: Iterable[str]) -> pa.Table:
        """Each text's `masked` tokens, in order, as the study's models saw theirs."""
        return sql.on_tables(
            "mask_texts", texts=text_table(texts), pronouns=self.pronouns, masks=self.masks
        )

    def save(self, folder: Path) -> None:
        for name, table in vars(self).items():
            pq.write_table(table, folder / f"{name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        return cls(
            *(pq.ParquetFile(folder / f"{name}.parquet").read() for name in ("pronouns", "masks"))
        )
