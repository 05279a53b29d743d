"""Simulated posts, a day at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import expit

from gnorms.simulate.scenarios import FIRST_DAY, GENDERED_SHARE, LAST_DAY, LENGTHS, Scenario, Truth
from gnorms.simulate.words import Words

_TOPIC_WORD_SHARE = 0.35
_SHE_IN_TOPIC = 0.7
_PLACEBO_SHARE = 0.15  # of the posts with neither he nor she
_WE_SHARE = 0.24
_POSTS_PER_AUTHOR = 40
_POSTS_PER_BATCH = 200_000


@dataclass(frozen=True)
class Corpus:
    scenario: Scenario
    posts_per_day: int = 500
    pronoun_share: float = 1.0
    language: str = "en"
    seed: int = 0


def simulate_posts(corpus: Corpus) -> Iterator[tuple[date, pa.Table]]:
    """Batches of `time`, `author` and `text`. Times are on the clock of the language's zone."""
    words, rng = Words(corpus.language), np.random.default_rng(corpus.seed)
    days = (LAST_DAY - FIRST_DAY).days + 1
    authors = max(corpus.posts_per_day * days // _POSTS_PER_AUTHOR, 50)
    for day in (FIRST_DAY + timedelta(number) for number in range(days)):
        volume = int(rng.poisson(corpus.posts_per_day))
        for start in range(0, volume, _POSTS_PER_BATCH):
            count = min(volume - start, _POSTS_PER_BATCH)
            seconds = np.sort(rng.integers(86_400, size=count)).astype("timedelta64[s]")
            truth, author = corpus.scenario.on(day), (authors * rng.random(count) ** 2).astype(int)
            is_busy = _some(count, truth.account_share, rng)
            names = pa.array(np.where(is_busy, authors, author)).cast(pa.string())
            columns = {
                "time": np.datetime64(day, "s") + seconds,
                "author": pc.binary_join_element_wise("user", names, ""),
                "text": _texts(is_busy, truth, corpus.pronoun_share, words, rng),
            }
            yield day, pa.table(columns)


def _some(count: int, share: float, rng: np.random.Generator) -> np.ndarray:
    return rng.random(count) < share if share else np.zeros(count, bool)


def _texts(
    is_busy: np.ndarray, truth: Truth, pronoun_share: float, words: Words, rng: np.random.Generator
) -> pa.Array:
    count = len(is_busy)
    lengths = rng.integers(LENGTHS[0], LENGTHS[1] + 1, count)
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    post, tokens = np.repeat(np.arange(count), lengths), int(offsets[-1])
    on_topic = rng.random(count) < truth.topic_share
    topic = np.where(
        on_topic, len(words.topics) - 1, rng.integers(len(words.topics) - 1, size=count)
    )
    she = (rng.random(count) < np.where(on_topic, _SHE_IN_TOPIC, truth.she_share)).astype(int)
    has_pronoun = rng.random(count) < pronoun_share

    topical = words.topics[topic[post], rng.integers(words.topics.shape[1], size=tokens)]
    ids = np.where(
        rng.random(tokens) < _TOPIC_WORD_SHARE, topical, rng.choice(words.common, tokens)
    )
    lean = truth.lean + truth.gap * (2 * she - 1) * ~is_busy
    female = (rng.random(tokens) < expit(lean)[post]).astype(int)
    place = rng.integers(words.gendered.shape[1], size=tokens)
    replaced = place + rng.random(tokens) < truth.replaced_share * words.gendered.shape[1]
    gendered = np.where(replaced, words.successors[female, place], words.gendered[female, place])
    is_gendered = rng.random(tokens) < GENDERED_SHARE
    ids = np.where(is_gendered, gendered, ids)
    in_story = _some(count, truth.story_share, rng) & (she == 1)
    hers = np.flatnonzero(in_story[post] & ~is_gendered & _some(tokens, 0.15 * in_story.any(), rng))
    ids[hers] = rng.choice(words.story, len(hers))

    # A possessive takes the place of a neutral word, so that it leaves the planted gap alone.
    last = offsets[1:] - 1
    possessive = has_pronoun & (rng.random(count) < truth.possessive_share) & ~is_gendered[last]
    ids[last[possessive]] = words.possessives[she[possessive]]
    subject = offsets[:-1] + rng.integers(3, size=count)
    ids[subject[has_pronoun]] = words.pronouns[she[has_pronoun]]

    placebo = np.flatnonzero(~has_pronoun & (rng.random(count) < _PLACEBO_SHARE))
    we = (rng.random(len(placebo)) < _WE_SHARE).astype(int)
    ids[subject[placebo]] = words.placebo[we]
    cue = np.where(rng.random(len(placebo)) < 0.75, we, 1 - we)
    ids[subject[placebo] + 1] = words.company[
        cue, rng.integers(words.company.shape[1], size=len(placebo))
    ]
    return words.spell(ids, offsets)
