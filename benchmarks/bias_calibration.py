"""How often the bias study finds what is not there, and misses what is.

python -m benchmarks.bias_calibration [--runs 200] [--study FOLDER]
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.repeated import add_options, rate, run_all
from gnorms.bias.corpus import Corpus, Trait, deal
from gnorms.bias.fitting import Budget
from gnorms.bias.pairs import Matching
from gnorms.bias.propensity import content_clusters, match_robust
from gnorms.bias.validation import refit
from gnorms.bias.verdict import FOUND, TOO_LITTLE
from gnorms.models.vocabulary import Vocabulary
from gnorms.simulate.replies import SCENARIOS, Conversations, simulate_replies
from gnorms.stats.inference import FALSE_VERDICT_LIMIT
from gnorms.store.study import StudyFolder
from gnorms.text.masks import build_masks
from gnorms.text.pack import BUILT_IN, Pack
from gnorms.text.substitutions import Substitutions

POWER_TARGET, SHUFFLES = 0.9, 100
SHUFFLED = "Real addressees, shuffled"


@cache
def english() -> tuple[Pack, Substitutions]:
    pack = Pack.read(BUILT_IN / "en")
    return pack, Substitutions.of(pack, build_masks(pack))


def corpus_of(conversations: Conversations) -> Corpus:
    """What the sample stage would make of it, without a warehouse."""
    pack, substitutions = english()
    posts, replies = map(pa.concat_tables, zip(*simulate_replies(conversations), strict=True))
    masked = substitutions.apply(
        *replies.select(["response_text", "op_name"]).to_pydict().values()
    )["neutral"]
    texts = [masked.combine_chunks(), posts["post_text"].combine_chunks()]
    words = (pc.unique(pc.list_flatten(pc.split_pattern(own, " "))).to_pylist() for own in texts)
    vocabulary = Vocabulary.of(word for own in words for word in own)
    label = (posts["op_gender"].to_numpy() == "W")[:: conversations.posts_each].astype(np.int8)
    codes, categories = pd.factorize(replies["op_category"].to_numpy())
    encoded = vocabulary.encode(texts[0])
    return Corpus(
        label,
        *deal(label, np.random.default_rng([conversations.seed, 1])),
        post_addressee=np.arange(len(posts)) // conversations.posts_each,
        reply_post=replies["post_id"].to_numpy(),
        is_content=vocabulary.is_content_word(pack.function_words),
        posts=vocabulary.encode(texts[1]),
        replies=encoded,
        substituted=encoded,
        unmasked=encoded,
        traits=[Trait("op_category", list(categories), codes)],
        vocabulary=vocabulary,
    )


def run(job: list) -> dict:
    name, seed, *study = job
    if study:
        folder = StudyFolder.at(*study)
        corpus = Corpus.load(folder.stage("sample")).shuffled(np.random.default_rng(seed))
        cluster = Matching.load(folder.stage("matching") / "robust.safetensors").cluster
    else:
        corpus = corpus_of(Conversations(SCENARIOS[name], seed=seed))
        cluster = content_clusters(corpus, seed)
    budget = Budget(seed=seed)
    return {"job": job, **refit(corpus, match_robust(corpus, cluster, budget), budget)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="for each scenario")
    parser.add_argument("--study", type=Path, help="a finished study of real replies")
    add_options(parser, "bias_calibration")
    options = parser.parse_args()
    jobs = [[name, seed] for seed in range(options.runs) for name in SCENARIOS]
    jobs += [[SHUFFLED, seed, str(options.study)] for seed in range(SHUFFLES) if options.study]
    results = run_all(run, jobs, options)
    print(
        "| Truth | Runs | Difference found | With no trait held equal | Too little data | "
        "Matched AUC | Spread of t |"
    )
    print("| --- | --: | --- | --: | --: | --: | --: |")
    for name, runs in results.groupby(results["job"].str[0], sort=False):
        limits = {"target": POWER_TARGET} if name == "bias" else {"limit": FALSE_VERDICT_LIMIT}
        cells = [
            name if name == SHUFFLED else f"`{name}`",
            len(runs),
            rate(runs["verdict"] == FOUND, **limits),
            f"{(runs['p_without_traits'] < 0.05).mean():.1%}",
            (runs["verdict"] == TOO_LITTLE).sum(),
            f"{runs['auc'].mean():.3f}",
            f"{runs['t'].std():.2f}",
        ]
        print("| " + " | ".join(map(str, cells)) + " |")


if __name__ == "__main__":
    main()
