"""A file that is saved over: another export keeps the earlier posts, and a correction does not."""

import pandas as pd
import pytest

import gnorms
from gnorms import api
from tests.corpora import BIAS_SETTINGS, command, warehouse_table, write_study
from tests.test_ingest import ingest

POSTS = pd.DataFrame(
    {
        "time": pd.date_range("2017-10-01", periods=80, freq="3h"),
        "author": [f"author{n % 4}" for n in range(80)],
        "text": [f"post {n}" for n in range(80)],
    }
)
TYPO = POSTS.replace("post 30", "psot 30")
BUSY, QUIET = (POSTS["author"] == "author0") & (POSTS.index < 70), POSTS.index < 70


def after(folder, *versions, inputs=""):
    for version in versions:
        posts, summaries = ingest(folder, {"a.csv": version.to_csv(index=False)}, inputs=inputs)
    return sorted(posts["text"]), " ".join(summaries[0].notices)


@pytest.mark.parametrize(
    "versions",
    [
        [POSTS[:8], POSTS[8:16], POSTS[16:]],
        [POSTS[:50], POSTS[10:60], POSTS[13:]],
        [POSTS[40:], POSTS[:40]],
        [POSTS[:40], POSTS[:0], POSTS[40:]],
        [POSTS[:40], pd.concat([POSTS[:1], POSTS[30:]])],
        [TYPO[:50], POSTS[20:]],
        [POSTS[QUIET], POSTS[~BUSY | (POSTS.index > 40)]],
        [POSTS[:40], POSTS[20:], POSTS[30:]],
        [one.assign(time=one["time"].dt.date) for one in (POSTS[:45], POSTS[42:])],
        [one.assign(id=range(len(one))) for one in (POSTS[:50], POSTS[30:])],
    ],
    ids=[
        "day by day",
        "a rolling window",
        "backwards",
        "a day with nothing",
        "a pinned post",
        "with a correction in the overlap",
        "each account's latest",
        "nothing new today",
        "dates without times",
        "row numbers as ids",
    ],
)
def test_another_export_keeps_the_earlier_posts(tmp_path, versions):
    texts, said = after(tmp_path, *versions)
    assert texts == sorted(POSTS["text"])
    assert "another export" in said or not len(versions[-2])


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (TYPO, POSTS),
        (TYPO[:60], POSTS),
        (POSTS, POSTS[20:]),
        (POSTS, POSTS[POSTS["author"] != "author0"]),
        (POSTS.assign(time=POSTS["time"] - pd.DateOffset(years=1)), POSTS),
        (POSTS.assign(time=POSTS["time"] - pd.Timedelta(hours=7)), POSTS),
        (POSTS.assign(text="x" + POSTS["text"], time=POSTS["time"] - pd.Timedelta(hours=1)), POSTS),
    ],
    ids=["a typo", "and more posts", "trimmed", "a bot", "the year", "the zone", "everything"],
)
def test_a_correction_replaces_what_it_corrects(tmp_path, wrong, right):
    texts, said = after(tmp_path, wrong, right)
    assert texts == sorted(right["text"])
    assert "corrected" in said


def test_a_correction_reaches_what_was_kept_and_spares_the_rest(tmp_path):
    assert after(tmp_path / "back", TYPO[:40], POSTS[40:], POSTS)[0] == sorted(POSTS["text"])
    assert after(tmp_path / "today", POSTS[:20], TYPO[20:], POSTS[20:])[0] == sorted(POSTS["text"])


def test_the_earlier_posts_can_be_left_out_and_taken_back(tmp_path):
    assert len(after(tmp_path, POSTS[:40], POSTS[40:])[0]) == 80
    assert len(after(tmp_path, POSTS[40:], inputs='overwritten = "replace"')[0]) == 40
    (tmp_path / "data" / "a.csv").unlink()
    assert len(ingest(tmp_path, {})[0]) == 80
    assert gnorms.erase(tmp_path, "author1") == 20


def test_posts_and_replies_without_dates(server, tmp_path):
    posts = POSTS.drop(columns="time").assign(post_id=range(80), op_gender="W", op_category="a")
    replies = pd.DataFrame({"post_id": range(80), "response_text": POSTS["text"] + " too"})
    inputs = 'posts = "data/posts.csv"\nreplies = "data/replies.csv"'
    write_study(tmp_path, None, BIAS_SETTINGS, inputs)
    wrong = replies.replace("post 79 too", "psot")
    for rows, answers in ((slice(40), replies), (slice(30, 80), wrong), (slice(30, 80), replies)):
        posts[rows].to_csv(tmp_path / "data" / "posts.csv", index=False)
        answers[rows].to_csv(tmp_path / "data" / "replies.csv", index=False)
        api.ingest(tmp_path)
    tokens = sorted(warehouse_table(tmp_path, "stg_posts")["tokens"])
    assert tokens == sorted([*posts["text"], *replies["response_text"]])


def test_the_command_says_which_it_was(server, tmp_path):
    api.ingest(write_study(tmp_path, POSTS[:30]))
    said = command("ingest", write_study(tmp_path, POSTS[30:])).stdout
    assert (
        "data/posts.csv: It was overwritten with another export. Earlier records kept: 30" in said
    )
    assert "Records: 80" in said
