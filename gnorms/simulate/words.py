"""The words of simulated texts."""

import tomllib
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Words:
    """A language's lists, as ids into one array."""

    def __init__(self, language: str) -> None:
        lists = tomllib.loads((Path(__file__).parent / "words.toml").read_text("utf-8"))[language]
        self.timezone: str = lists["timezone"]
        self._all: list[str] = []
        self.pronouns, self.possessives, self.placebo, self.common = (
            self._add(lists[name].split())
            for name in ("pronouns", "possessives", "placebo", "common")
        )
        self.titles, self.trade, self.places = (
            self._add(lists[name].split()) for name in ("titles", "trade", "places")
        )
        gendered = [lists["male"].split(), lists["female"].split()]
        self.gendered = np.stack([self._add(words) for words in gendered])
        self.successors = np.stack(
            [self._add([f"{word}ish" for word in words]) for words in gendered]
        )
        self.company = np.stack([self._add(lists[name].split()) for name in ("alone", "together")])
        topics = [*lists["topics"], lists["topic_about_women"]]
        self.topics = np.stack([self._add(topic.split()) for topic in topics])
        self.story = self._add(lists["story"].split())
        self.spellings = pa.array(self._all)

    def spell(self, ids: np.ndarray, offsets: np.ndarray) -> pa.Array:
        listed = pa.ListArray.from_arrays(offsets.astype(np.int32), self.spellings.take(ids))
        return pc.binary_join(listed, " ")

    def _add(self, words: list[str]) -> np.ndarray:
        self._all += words
        return np.arange(len(self._all) - len(words), len(self._all))
