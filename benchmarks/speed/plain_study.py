"""The norms study of the real tweets as one plain script, with the usual libraries.

    python -m benchmarks.speed.plain_study 'FOLDER/*.csv.gz'

It trains the same models as `standard` effort and borrows the same word lists. It runs no checks
and writes no report. It prints its sample's size and the logistic model's held-out AUC, as JSON.
"""

import copy
import glob
import json
import os
import re
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pyfixest
import statsmodels.api as sm
import torch
from gensim.models import Word2Vec
from nltk import TweetTokenizer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from torch import nn

from gnorms.text.lexicon import Lexicon
from gnorms.text.masks import build_masks
from gnorms.text.pack import BUILT_IN, Pack

FIRST, EVENT, LAST = map(pd.Timestamp, ("2016-05-01", "2016-10-07", "2017-04-30"))
YEAR, WIDTH = pd.DateOffset(years=1), 25
rng = np.random.default_rng(0)


def read(pattern):
    posts = pd.concat(map(pd.read_csv, sorted(glob.glob(pattern))), ignore_index=True)  # noqa: PTH207
    posts = posts[posts["retweet"] == 0].dropna(subset="content").drop_duplicates()
    posts = posts.assign(day=pd.to_datetime(posts["publish_date"]).dt.normalize())
    posts = posts.sort_values("publish_date")
    text = posts["content"].str.replace("’", "'")
    for name, found in (("url", r"https?://\S+"), ("user", r"@\w+"), ("hashtag", r"#\w+")):
        text = text.str.replace(found, f" <{name}> ", regex=True)
    posts["written"] = text.map(TweetTokenizer().tokenize)
    posts["tokens"] = [[word.lower() for word in words] for words in posts["written"]]
    posts["year2"] = posts["day"] >= FIRST
    posts["offset"] = (posts["day"].where(posts["year2"], posts["day"] + YEAR) - EVENT).dt.days
    return posts


def names_in(posts):
    inside = Counter(word for words in posts["written"] for word in words[1:])
    return [
        word.lower()
        for word, uses in inside.items()
        if word.istitle() and len(word) > 1 and uses >= 3 * inside[word.lower()]
    ]


def blank(posts, pronouns, masks, lengths=(10, WIDTH)):
    """The posts with one of the two pronouns, and those of them that are sampled."""
    labels = dict(zip(pronouns["token"], pronouns["label"], strict=True))
    blanks = dict(zip(pronouns["token"], pronouns["replacement"], strict=True))
    found = posts["tokens"].map(lambda words: {labels[w] for w in words if w in labels})
    rows = posts[found.map(len) == 1].assign(label=lambda own: found[own.index].map(min))
    for column, table in (("blanked", blanks), ("masked", masks | blanks)):
        rows[column] = [" ".join(table.get(w, w) for w in words) for words in rows["tokens"]]
    fit = rows[rows["tokens"].map(len).between(*lengths)]
    wording = fit["tokens"].map(lambda w: re.sub("<(url|user|hashtag)> ?", "", " ".join(w)))
    return rows, fit[~wording.duplicated()].assign(draw=lambda own: rng.random(len(own)))


def word_vectors(posts, *blanked):
    tokens = posts["tokens"].copy()
    for texts in blanked:
        tokens.update(texts.str.split())
    sentences = tokens.sample(frac=1, random_state=0).tolist()
    options = {"vector_size": 300, "window": 10, "min_count": 10, "workers": os.cpu_count()}
    return Word2Vec(sentences, sg=1, **options).wv


class Lstm(nn.Module):
    def __init__(self, vectors):
        super().__init__()
        table = np.vstack([vectors.get_normed_vectors(), np.zeros((1, 300), np.float32)])
        self.index, self.table = vectors.key_to_index, torch.from_numpy(table)
        self.lstm = nn.LSTM(300, 125, batch_first=True)
        self.head = nn.Sequential(nn.ReLU(), nn.Dropout(0.25), nn.Linear(125, 1))

    def encode(self, texts):
        ids = [torch.tensor([self.index.get(w, -1) for w in t.split()[:WIDTH]]) for t in texts]
        return nn.utils.rnn.pad_sequence(ids, True, -1), torch.tensor([len(row) for row in ids])

    def forward(self, ids, lengths):
        states, _ = self.lstm(self.table[ids])
        return self.head(states[torch.arange(len(ids)), lengths - 1]).squeeze(1)

    @torch.no_grad()
    def logits(self, ids, lengths):
        batches = zip(ids.split(512), lengths.split(512), strict=True)
        return torch.cat([self.eval()(*batch) for batch in batches]).numpy()


def lstm(vectors, train, validation, column):
    """Checked ten times an epoch, and stopped after an epoch without gain."""
    network = Lstm(vectors)
    (ids, lengths), checked = network.encode(train[column]), network.encode(validation[column])
    labels = torch.tensor(train["label"].to_numpy(np.float32))
    pools = [np.flatnonzero(train["label"] == label) for label in (0, 1)]
    optimiser, best, bar, waited = torch.optim.Adam(network.parameters(), 2e-3), (-1, None), -1, 0
    for _ in range(50):
        for _ in range(max(len(train) // 100, 200) // 10):
            rows = np.concatenate([rng.choice(pool, 50) for pool in pools])
            logits = network.train()(ids[rows], lengths[rows])
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits, labels[rows]).backward()
            optimiser.step()
        reached = roc_auc_score(validation["label"], network.logits(*checked))
        if reached > best[0]:
            best = reached, copy.deepcopy(network.state_dict())
        bar, waited = (reached + 0.001, 0) if reached >= bar else (bar, waited + 1)
        if waited == 10:
            break
    network.load_state_dict(best[1])
    return lambda texts: network.logits(*network.encode(texts))


def logistic(_, train, validation, column):
    words = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    features, checked = words.fit_transform(train[column]), words.transform(validation[column])
    fits = [LogisticRegression(C=c).fit(features, train["label"]) for c in (0.3, 1, 3)]
    best = max(fits, key=lambda f: roc_auc_score(validation["label"], f.decision_function(checked)))
    return lambda texts: best.decision_function(words.transform(texts))


def naive_bayes(_, train, validation, column):
    model = make_pipeline(CountVectorizer(token_pattern=r"\S+"), MultinomialNB())
    model.fit(train[column], train["label"])
    return lambda texts: np.diff(model.predict_log_proba(texts))[:, 0]


def cross_fitted(family, vectors, sample, usable=True):
    fold, scores = (sample["day"] - FIRST).dt.days // 7 % 5, pd.Series(0.0, sample.index)
    for number in range(5):
        others = sample[(fold != number) & usable]
        train, validation = others[others["draw"] >= 1 / 8], others[others["draw"] < 1 / 8]
        logits = family(vectors, train, validation, "masked")
        platt = LogisticRegression().fit(logits(validation["masked"])[:, None], validation["label"])
        held_out = logits(sample.loc[fold == number, "masked"])[:, None]
        scores[fold == number] = platt.decision_function(held_out)
    return scores


def step(sample, scores):
    sample = sample.assign(score=scores)[sample["day"].between(FIRST - YEAR, LAST)]
    weeks = sample.groupby([sample["offset"] // 7, "year2"])
    auc = weeks.apply(
        lambda w: roc_auc_score(w["label"], w["score"]) if w["label"].nunique() == 2 else np.nan
    ).unstack()
    change = (auc[True] - auc[False]).dropna()
    design = sm.add_constant(1.0 * (change.index >= 0))
    return sm.OLS(change, design).fit(cov_type="HAC", cov_kwds={"maxlags": 4}).params.iloc[1]


def as_in_the_paper(family, vectors, sample, column):
    earlier = sample[~sample["year2"]]
    validation = earlier[earlier["draw"].between(0.64, 0.8)]
    logits = family(vectors, earlier[earlier["draw"] < 0.64], validation, column)
    false_rate, true_rate, cuts = roc_curve(validation["label"], logits(validation[column]))
    share = validation["label"].mean()
    cut = cuts[np.argmax(share * true_rate - (1 - share) * false_rate)]
    scored = sample[sample["year2"] | (sample["draw"] > 0.8)]
    scored = scored.assign(score=logits(scored[column]), after=scored["day"] >= EVENT)
    return scored.assign(follow=1.0 * ((scored["score"] >= cut) == scored["label"]))


def main():
    pack, posts = Pack.read(BUILT_IN / "en"), read(sys.argv[1])
    robust = Lexicon.of_robust(pack, build_masks(pack))
    masks = dict.fromkeys(names_in(posts), "<name>") | robust.replacements()
    _, wide = blank(posts, robust.pronouns.to_pandas(), masks, (6, 50))
    scores = {family: cross_fitted(family, None, wide) for family in (logistic, naive_bayes)}
    near = wide[wide["day"].between(FIRST - YEAR, LAST)]
    adherence = cross_fitted(logistic, None, near, near["day"] < EVENT)
    steps = [*(step(wide, own) for own in scores.values()), step(near, adherence)]

    lexicon = Lexicon.of_paper(pack, build_masks(pack))
    posts = posts[posts["day"].between(FIRST - YEAR, LAST)]
    masks = {row["token"]: row["replacement"] for row in lexicon.masks.to_pylist()}
    (gendered, sample), (_, placebo) = (
        blank(posts, pronouns, masks)
        for _, pronouns in lexicon.pronouns.to_pandas().groupby("pair")
    )
    placebo = placebo.sample(len(sample), random_state=0)
    vectors = word_vectors(posts[~posts["year2"]], placebo["blanked"], gendered["blanked"])
    as_in_the_paper(lstm, vectors, placebo, "blanked")
    for column in ("blanked", "masked"):
        for family in (naive_bayes, logistic, lstm):
            scored = as_in_the_paper(family, vectors, sample, column)
    for outcome in ("follow", "score", "label"):
        for effects in ("offset", "offset+author_id"):
            pyfixest.feols(f"{outcome} ~ year2 + after | {effects}", scored, {"CRV1": effects})
    auc = roc_auc_score(wide["label"], scores[logistic])
    print(json.dumps({"kept": len(wide), "auc": auc, "step": steps[0]}))


if __name__ == "__main__":
    main()
