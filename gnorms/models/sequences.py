"""Many token sequences in two flat arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass(frozen=True)
class Sequences:
    ids: np.ndarray  # (tokens,) int32; may be memory-mapped
    offsets: np.ndarray  # (sequences + 1,) int64; sequence i is ids[offsets[i]:offsets[i + 1]]

    @classmethod
    def from_lengths(cls, ids: np.ndarray, lengths: np.ndarray) -> "Sequences":
        return cls(ids, np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]))

    @classmethod
    def write(cls, batches: Iterable["Sequences"], stem: Path) -> "Sequences":
        """Store them a batch at a time, and map them into memory."""
        written = 0
        with (
            stem.with_suffix(".ids").open("wb") as ids,
            stem.with_suffix(".offsets").open("wb") as offsets,
        ):
            offsets.write(bytes(8))
            for batch in batches:
                ids.write(batch.ids.astype(np.int32, copy=False).tobytes())
                offsets.write((batch.offsets[1:] + written).tobytes())
                written += len(batch.ids)
            ids.write(bytes(4))  # an empty file cannot be mapped
        return cls.mapped(stem)

    @classmethod
    def mapped(cls, stem: Path) -> "Sequences":
        ids = np.memmap(stem.with_suffix(".ids"), np.int32, "r")[:-1]
        return cls(
            np.asarray(ids), np.asarray(np.memmap(stem.with_suffix(".offsets"), np.int64, "r"))
        )

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def take(self, rows: np.ndarray) -> "Sequences":
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        shift = starts - (np.cumsum(lengths) - lengths)
        positions = np.arange(lengths.sum()) + np.repeat(shift, lengths)
        return Sequences.from_lengths(self.ids[positions], lengths)

    def keep_tokens(self, keep: np.ndarray) -> "Sequences":
        kept_before = np.concatenate([[0], np.cumsum(keep)])
        return Sequences(self.ids[keep], kept_before[self.offsets])

    def cut(self, longest: int | None) -> "Sequences":
        """Only the start of each."""
        if longest is None:
            return self
        position = np.arange(len(self.ids)) - np.repeat(self.offsets[:-1], self.lengths)
        return self.keep_tokens(position < longest)

    def chunks(self, rows: int) -> Iterator["Sequences"]:
        for start in range(0, len(self), rows):
            offsets = self.offsets[start : start + rows + 1]
            yield Sequences(np.asarray(self.ids[offsets[0] : offsets[-1]]), offsets - offsets[0])

    def padded(self) -> np.ndarray:
        """(sequences, longest) ids, with zeros on the right."""
        lengths = self.lengths
        real = np.arange(max(lengths.max(initial=0), 1)) < lengths[:, None]
        table = np.zeros(real.shape, np.int32)
        table[real] = self.ids
        return table
