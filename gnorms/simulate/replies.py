"""Simulated posts and replies in the RtGender layout, with a known truth."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gnorms.simulate.words import Words

_WOMEN_SHARE = 0.4
_REPLIES_PER_POST = 8
_POST_LENGTHS, _REPLY_LENGTHS = (12, 30), (8, 20)
_TOPIC_WORD_SHARES = {"post": 0.4, "reply": 0.25}
_TOPIC_CONCENTRATION = 12  # the lower, the more addressees differ in what they post on
_OWN_PLACE_SHARE, _OVERT_SHARE = 0.2, 0.15  # of replies
_LOADED_WORDS = 12
_POSTS_PER_BATCH = 20_000


@dataclass(frozen=True)
class Scenario:
    """Each pair is for men, then women."""

    description: str
    first_topics: tuple[float, float] = (0.5, 0.5)  # of posts, on the first half of the topics
    athletes: tuple[float, float] = (0.5, 0.5)  # of addressees
    loaded: tuple[float, float] = (0.05, 0.05)  # of replies, with a loaded word
    trade: float = 0.0  # of replies to athletes, with a word of their trade

    def best_auc(self) -> float:
        """With posts and traits held equal."""
        return 0.5 + (self.loaded[1] - self.loaded[0]) / 2


SCENARIOS = {
    "null": Scenario("women and men are answered alike"),
    "topic": Scenario(
        "women post on other topics, and replies follow the topic", first_topics=(0.2, 0.8)
    ),
    "trait": Scenario(
        "more women are athletes, who draw their own words", athletes=(0.2, 0.8), trade=0.5
    ),
    "bias": Scenario(
        "loaded words are in 25% of replies to women and 5% to men", loaded=(0.05, 0.25)
    ),
}


@dataclass(frozen=True)
class Conversations:
    scenario: Scenario
    addressees: int = 120
    posts_each: int = 60
    language: str = "en"
    seed: int = 0


def simulate_replies(corpus: Conversations) -> Iterator[tuple[pa.Table, pa.Table]]:
    """Batches of posts, with the replies to them."""
    words, rng, count = (
        Words(corpus.language),
        np.random.default_rng(corpus.seed),
        corpus.addressees,
    )
    truth, topics = corpus.scenario, len(words.topics)
    woman = rng.permutation(np.arange(count) < round(_WOMEN_SHARE * count)).astype(int)
    athlete = rng.random(count) < np.take(truth.athletes, woman)
    first = np.take(truth.first_topics, woman)[:, None]
    usual = np.where(np.arange(topics) < topics // 2, first, 1 - first) / (topics // 2)
    tastes = np.cumsum([rng.dirichlet(_TOPIC_CONCENTRATION * shares) for shares in usual], axis=1)
    # In every scenario, each addressee draws words of their own, and some draw more replies.
    place, popularity = rng.choice(words.places, count), rng.gamma(6, 1 / 6, count)
    people = pa.table(
        {
            "op_id": [f"id{number}" for number in range(count)],
            "op_gender": np.where(woman, "W", "M"),
            "op_name": [f"Person{number}" for number in range(count)],
            "op_category": np.where(athlete, "athlete", "author"),
        }
    )
    for start in range(0, count * corpus.posts_each, _POSTS_PER_BATCH):
        post_id = np.arange(start, min(start + _POSTS_PER_BATCH, count * corpus.posts_each))
        poster = post_id // corpus.posts_each
        topic = (rng.random(len(poster))[:, None] > tastes[poster, :-1]).sum(1)
        texts = words.spell(
            *_on_topic(topic, _POST_LENGTHS, _TOPIC_WORD_SHARES["post"], words, rng)
        )
        posts = _with(
            people.select(["op_id", "op_gender"]).take(poster), post_id=post_id, post_text=texts
        )

        post = np.repeat(
            np.arange(len(poster)), 1 + rng.poisson((_REPLIES_PER_POST - 1) * popularity[poster])
        )
        to, replies = poster[post], len(post)
        ids, offsets = _on_topic(
            topic[post], _REPLY_LENGTHS, _TOPIC_WORD_SHARES["reply"], words, rng
        )
        planted: list[tuple[float | np.ndarray, np.ndarray]] = [
            (_OWN_PLACE_SHARE, place[to]),
            (truth.trade * athlete[to], rng.choice(words.trade, replies)),
            (
                np.take(truth.loaded, woman[to]),
                rng.choice(words.gendered[1, :_LOADED_WORDS], replies),
            ),
            (_OVERT_SHARE, words.possessives[woman[to]]),
        ]
        for position, (share, word) in enumerate(planted, 2):
            chosen = rng.random(replies) < share
            ids[offsets[:-1][chosen] + position] = word[chosen]
        addressed, texts = people.take(to), words.spell(ids, offsets)
        greeted = pc.binary_join_element_wise(
            words.spellings.take(words.titles[woman[to]]), addressed["op_name"], texts, " "
        )
        yield (
            posts,
            _with(
                addressed,
                post_id=post_id[post],
                responder_id=rng.integers(50 * count, size=replies),
                response_text=pc.if_else(rng.random(replies) < _OVERT_SHARE, greeted, texts),
            ),
        )


def _on_topic(
    topic: np.ndarray,
    lengths: tuple[int, int],
    share: float,
    words: Words,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    sizes = rng.integers(lengths[0], lengths[1] + 1, len(topic))
    tokens = int(sizes.sum())
    topical = words.topics[
        np.repeat(topic, sizes), rng.integers(words.topics.shape[1], size=tokens)
    ]
    ids = np.where(rng.random(tokens) < share, topical, rng.choice(words.common, tokens))
    return ids, np.concatenate([[0], np.cumsum(sizes)])


def _with(table: pa.Table, **columns: object) -> pa.Table:
    return pa.table({**dict(zip(table.column_names, table.columns, strict=True)), **columns})
