"""Checks on real text. They are skipped unless GNORMS_TEST_DATA names the corpora."""

import numpy as np
import pandas as pd

import gnorms
from tests.corpora import write_study


def test_pronouns_dealt_at_random_cannot_be_guessed(server, real_data, tmp_path):
    files = sorted((real_data / "ira_tweets").glob("*.csv.gz"))[:2]
    posts = pd.concat(map(pd.read_csv, files), ignore_index=True).query("retweet == 0")
    she = np.random.default_rng(0).random(len(posts)) < 0.5
    dealt = [
        posts["content"].str.replace(r"(?i)\bs?he(s?)\b", rf"{who}\1", regex=True)
        for who in ("he", "she")
    ]
    posts["content"] = np.where(she, dealt[1], dealt[0])
    write_study(tmp_path, posts, "event = 2016-10-07\nwindow = [2016-05-01, 2017-04-30]")
    results = gnorms.run(tmp_path)
    held_out = {m["family"]: m["auc"] for m in results.models if m["profile"] == "robust"}
    print(held_out)
    assert len(held_out) == 4
    assert all(abs(auc - 0.5) < 0.02 for auc in held_out.values()), held_out
    assert results.verdict == "too little data"
