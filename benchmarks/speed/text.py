"""Reading, tokenising and word vectors."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from nltk import TweetTokenizer

import gnorms
from benchmarks.speed.timing import Row, timed
from gnorms import sql
from gnorms.store.study import StudyFolder
from gnorms.text.tokens import text_table
from gnorms.warehouse.connection import opened


def real_texts(folder: StudyFolder) -> list[str]:
    with opened(folder) as warehouse:
        query = """select text from raw_posts semi join (from norms_posts where drop_reason is null)
            using (part, place) order by content_hash"""
        return [text for (text,) in warehouse.sql(query).fetchall()]


def reading(folder: StudyFolder) -> Iterator[Row]:
    """Real texts in records of the size and shape of Twitter's, with 40 fields about the user."""
    texts = real_texts(folder)[:100_000]
    profile = {
        f"profile_{n}": [f"https://example.org/{n}/image.png", n, None, True][n % 4]
        for n in range(40)
    }

    def tweet(number: int, text: str) -> dict:
        mentions = [
            {"screen_name": f"user{n}", "id": n, "indices": [n, n + 5]} for n in range(number % 4)
        ]
        return {
            "created_at": f"Mon Oct 16 22:{number % 60:02}:00 +0000 2017",
            "id_str": str(920175113451012097 + number),
            "text": text,
            "user": {
                "id_str": str(number % 5000),
                "screen_name": f"user{number % 5000}",
                **profile,
            },
            "entities": {"user_mentions": mentions, "hashtags": [], "urls": []},
            "lang": "en",
            **{f"field_{n}": [None, 0, False][n % 3] for n in range(20)},
        }

    def plainly(file: Path) -> pd.DataFrame:
        with file.open() as lines:
            frame = pd.DataFrame(map(json.loads, lines))
        times = pd.to_datetime(frame["created_at"], format="%a %b %d %H:%M:%S %z %Y")
        return frame.assign(time=times, author=frame["user"].str["id_str"])

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "tweets.jsonl"
        with file.open("w") as lines:
            for number, text in enumerate(texts):
                original = {"retweeted_status": tweet(number + 1, text)} if number % 2 else {}
                print(json.dumps(tweet(number, text) | original), file=lines)
        peer, frame = timed(lambda: plainly(file))
        expected = (frame["author"].tolist(), frame["time"].tolist())
        del frame
        ours, found = timed(lambda: gnorms.read_posts(file).posts)
    same = expected == (found["author"].to_pylist(), found["time"].to_pylist())
    yield (
        f"Read {len(texts):,} tweets as JSON Lines",
        "`json.loads` into pandas",
        ours,
        peer,
        f"same authors and times: {same}",
    )


def tokenising(folder: StudyFolder) -> Iterator[Row]:
    texts = real_texts(folder)
    peer = timed(lambda: list(map(TweetTokenizer(preserve_case=False).tokenize, texts)))[0]
    with sql.connect() as database:
        database.register("texts", text_table(texts))
        ours, _ = timed(database.sql(sql.macro("tokenise_texts", "texts")).to_arrow_table)
    yield f"Tokenise {len(texts):,} posts, table to table", "NLTK", ours, peer, ""
    ours, _ = timed(lambda: gnorms.tokenize(texts))
    yield "The same, list to list", "NLTK", ours, peer, ""


def vectors(folder: StudyFolder) -> Iterator[Row]:
    sentences = gnorms.tokenize(real_texts(folder))
    train = gnorms.train_vectors
    ours, learnt = timed(lambda: train(sentences))
    options = {
        "vector_size": 300,
        "window": 10,
        "min_count": 10,
        "workers": torch.get_num_threads(),
    }
    peer, model = timed(lambda: Word2Vec(sentences, sg=1, **options))
    quality = (
        f"mean of three word tests {word_tests(learnt):.3f} against {word_tests(model.wv):.3f}"
    )
    yield "Skip-gram", "gensim", ours, peer, quality


def word_tests(vectors: KeyedVectors) -> float:
    pairs = [
        vectors.evaluate_word_pairs(datapath(name))[1][0]
        for name in ("wordsim353.tsv", "simlex999.txt")
    ]
    return float(
        np.mean([*pairs, vectors.evaluate_word_analogies(datapath("questions-words.txt"))[0]])
    )
