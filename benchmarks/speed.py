"""Each heavy step beside its peer, in one run, on the same input and cores.

    python -m benchmarks.speed STUDY

STUDY is a finished study of English posts, at standard effort.
"""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyfixest
import torch
from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from nltk import TweetTokenizer

import gnorms
from gnorms import sql
from gnorms.models.networks import PAPER_DESIGNS, build_network
from gnorms.norms.examples import Examples
from gnorms.norms.shelf import Shelf
from gnorms.store.study import StudyFolder
from gnorms.text.tokens import text_table
from gnorms.warehouse.connection import opened

Row = tuple[str, str, float, float, str]  # step, peer, our seconds, the peer's, quality


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def text_steps(folder: StudyFolder) -> Iterator[Row]:
    with opened(folder) as warehouse:
        query = """select text from raw_posts semi join (from norms_posts where drop_reason is null)
            using (part, place) order by content_hash"""
        texts = [text for (text,) in warehouse.sql(query).fetchall()]
    peer = timed(lambda: list(map(TweetTokenizer(preserve_case=False).tokenize, texts)))[0]
    with sql.connect() as database:
        database.register("texts", text_table(texts))
        ours, _ = timed(database.sql(sql.macro("tokenise_texts", "texts")).to_arrow_table)
    yield f"Tokenise {len(texts):,} posts, table to table", "NLTK", ours, peer, ""
    ours, sentences = timed(lambda: gnorms.tokenize(texts))
    yield "The same, list to list", "NLTK", ours, peer, ""

    train = gnorms.train_vectors
    ours, vectors = timed(lambda: train(sentences))
    options = {
        "vector_size": 300,
        "window": 10,
        "min_count": 10,
        "workers": torch.get_num_threads(),
    }
    peer, model = timed(lambda: Word2Vec(sentences, sg=1, **options))
    quality = (
        f"mean of three word tests {word_tests(vectors):.3f} against {word_tests(model.wv):.3f}"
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


def lstm_scoring(folder: StudyFolder) -> Iterator[Row]:
    stage = folder.stage("classifiers")
    texts = Examples.load(stage / "gender-masked.safetensors").texts
    texts = texts.take(np.resize(np.arange(len(texts)), 100_000))
    network = build_network(
        PAPER_DESIGNS["lstm"], Shelf(stage / "shelf").vectors("robust"), 0
    ).eval()
    ids = torch.from_numpy(texts.padded()).to(network.vectors.device)
    batches = list(zip(ids.split(512), torch.from_numpy(texts.lengths).split(512), strict=True))
    with torch.no_grad():
        peer, stock = timed(lambda: torch.cat([network(*batch) for batch in batches]).cpu().numpy())
    ours, logits = timed(lambda: network.logits(texts))
    yield (
        "LSTM scoring, 100,000 posts",
        "padded `nn.LSTM`",
        ours,
        peer,
        f"equal to {np.abs(stock - logits).max():.0e}",
    )


def regressions() -> Iterator[Row]:
    rng, size = np.random.default_rng(0), 1_200_000
    days = np.where(rng.random(size) < 0.17, 0, 365) + rng.integers(365, size=size)
    rows = pd.DataFrame(
        {"time": pd.Timestamp("2016-05-01") + pd.to_timedelta(days, "D"), "date": days % 365}
    )
    rows = rows.assign(
        author=(114_000 * rng.random(size) ** 2).astype(int), label=1 * (rng.random(size) < 0.24)
    )
    rows = rows.assign(
        score=0.2 * rows["label"] + 0.7 * rng.random(size),
        year2=1 * (days >= 365),
        after=1 * (days >= 534),
    )
    rows["follow"] = 1.0 * ((rows["score"] >= 0.5) == rows["label"])
    sides = rows[rows["year2"] == 1].groupby("author")["after"].nunique()
    stayers = rows[rows["author"].isin(sides.index[sides == 2]) | (rows["year2"] == 0)]
    for step, name, data, effects in [
        ("Baseline estimate, 1.2M posts", "paper.baseline", rows, "date"),
        ("With user effects, 114,000 users", "paper.baseline_user_fe", stayers, "date+author"),
    ]:
        # The second of two runs, so that neither pays for imports or compiling.
        for _ in range(2):
            window, formula = ("2017-05-01", "2018-04-30"), f"follow ~ year2 + after | {effects}"
            ours, found = timed(
                partial(gnorms.event_effects, rows, "2017-10-17", window, only=name)
            )
            peer, fit = timed(partial(pyfixest.feols, formula, data, vcov={"CRV1": effects}))
        yield (
            step,
            "pyfixest",
            ours,
            peer,
            f"equal to {abs(found[name].estimate - fit.coef()['after']):.0e}",
        )


def main() -> None:
    logging.disable(logging.INFO)  # pyfixest turns on every library's chatter
    folder = StudyFolder.at(sys.argv[1])
    print(
        "| Step | Peer | gnorms, s | Peer, s | Ratio | Quality |"
        "\n| --- | --- | --: | --: | --: | --- |"
    )
    for steps in (regressions(), lstm_scoring(folder), text_steps(folder)):
        for step, peer, ours, theirs, quality in steps:
            print(
                f"| {step} | {peer} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}× | "
                f"{quality} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
