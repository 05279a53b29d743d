"""Many token sequences in two flat arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

_ROWS_AT_ONCE = 10_000  # the positions of their tokens take six times the room of the ids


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
        taken = Sequences.from_lengths(np.empty(lengths.sum(), self.ids.dtype), lengths)
        shift = starts - taken.offsets[:-1]
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            some = slice(first, first + _ROWS_AT_ONCE)
            begin, shifts = taken.offsets[first], np.repeat(shift[some], lengths[some])
            end = begin + len(shifts)
            taken.ids[begin:end] = self.ids[np.arange(begin, end) + shifts]
        return taken

    def keep_tokens(self, keep: np.ndarray) -> "Sequences":
        kept_before = np.concatenate([[0], np.cumsum(keep)])
        return Sequences(self.ids[keep], kept_before[self.offsets])

    def cut(self, longest: int | None) -> "Sequences":
        """Only the start of each."""
        if longest is None:
            return self
        position = np.arange(len(self.ids)) - np.repeat(self.offsets[:-1], self.lengths)
        return self.keep_tokens(position < longest)

    def chunks(self, tokens: int) -> Iterator["Sequences"]:
        """Each with about that many tokens."""
        rows = max(1, tokens * len(self) // max(len(self.ids), 1))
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


@dataclass(frozen=True)
class Labelled:
    texts: Sequences
    labels: np.ndarray

    def take(self, rows: np.ndarray) -> "Labelled":
        return Labelled(self.texts.take(rows), self.labels[rows])
