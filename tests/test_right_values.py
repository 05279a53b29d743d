"""Input that is easy to misread without a word, each with its right result."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import gnorms
from gnorms import api
from gnorms.errors import UnsupportedError
from gnorms.store.frames import read_frame
from gnorms.text.genders import gender_groups
from gnorms.text.numbers import read_numbers
from tests.corpora import (
    BIAS_SETTINGS,
    SETTINGS,
    copy_study,
    planted_posts,
    planted_replies,
    rerun_stages,
    warehouse_table,
    write_bias_study,
    write_study,
)

GENERIC = [
    "s/he", "(s)he", "S / he", "[s]he", "s(he)", "(he/him)", "she/her", "they/she", "he|him",
    "(he, him, his)", "s/he's",
]  # fmt: skip
PERSONAL = ["w/ he", "(a) he", "he, him", "and/or she"]


def test_row_numbers_generic_pronouns_and_a_flood_of_hashtags(server, tmp_path):
    posts = planted_posts()[["time", "text"]].assign(time=lambda rows: rows["time"].dt.date)
    tail = "will open the gate before the boats come in"
    tags = " ".join(f"#tag{n}" for n in range(1000))
    extra = [f"ask if {words} {tail}" for words in GENERIC + PERSONAL]
    extra += [f"#metoo {n} {tags}" for n in range(10)] + [f"she {tail} today #tag7"]
    settings = SETTINGS + 'hashtags = ["metoo"]\nmemory = "250MB"'
    study = write_study(tmp_path, pd.DataFrame({"time": "2017-10-20", "text": extra}), settings)
    for name, half in (("a", posts[::2]), ("b", posts[1::2]), ("b again", posts[1::2][:100])):
        half.assign(id=range(len(half))).to_csv(study / "data" / f"{name}.csv", index=False)
    dropped = gnorms.run(study).counts["dropped"]
    assert dropped["duplicate"] == 100
    assert (dropped["generic_pronoun"], dropped["event_hashtag"]) == (len(GENERIC), 1)


@pytest.mark.parametrize(("years", "comparison"), [(4, "earlier_year"), (3, "none")])
def test_a_window_longer_than_a_year_is_used_whole(years, comparison):
    rng, days = np.random.default_rng(0), pd.date_range(end="2018-12-31", periods=366 * years)
    scores = pd.DataFrame({"time": days.repeat(40), "label": [0, 1] * 20 * len(days)})
    # Only the window's last half year has the fall, which is half of the time after the event.
    gap = np.where(scores["time"] >= "2018-07-02", 0, 1)
    scores["score"] = rng.normal(scores["label"] * gap)
    found = gnorms.event_effects(scores, "2018-01-01", ("2017-01-01", "2018-12-31"))
    assert found["robust.separation"].n == 106
    assert found["robust.separation_cosine"].estimate == pytest.approx(-0.13, abs=0.02)
    assert found.verdict == "changed, but not clearly at the event"
    assert ("robust.separation_difference" in found.unsupported) == (comparison == "none")


def test_before_and_after_are_each_sides_own(quick_study, tmp_path):
    study = write_study(
        copy_study(quick_study, tmp_path), None, SETTINGS + 'comparison = "earlier_year"'
    )
    assert not rerun_stages(study) & {"classifiers", "paper_sample", "paper_models"}
    results = gnorms.run(study)
    table = pd.read_csv(study / "out" / "tables" / "before_and_after.csv")
    differences = table.query("side == 'Difference'")["change"]
    expected = [results[f"robust.{name}"].estimate for name in ("separation", "level", "share")]
    assert list(differences) == pytest.approx(expected)
    kept = read_frame(study / "private" / "scores.parquet")
    later = kept[kept["day"].between(date(2017, 10, 17), date(2018, 4, 30))]
    assert results.content["levels"]["share"]["after"] == pytest.approx(later["label"].mean(), 0.02)
    assert f"from {table['before'][0]:.3f} to {table['after'][0]:.3f}" in results.summary
    assert f"and {100 * table['after'][0]:.1f} after it" in results.report.read_text()


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        ("950|1,200|12,345", [950, 1200, 12345]),
        ("950|1.200|12.345", [950, 1200, 12345]),
        ("1,234|1,234,567|12,34,567", [1234, 1234567, 1234567]),
        ("1.234|2.000,5", [1234, 2000.5]),
        ("1,234|2,5", [1.234, 2.5]),
        ("1.234|0.500|3", [1.234, 0.5, 3]),
        ("1 200|1'300|$1,400.50|−3|12%|1e3", [1200, 1300, 1400.5, -3, 12, 1000]),
        ("7|many", [7, np.nan]),
    ],
)
def test_numbers_as_people_write_them(written, numbers):
    np.testing.assert_allclose(read_numbers(pd.Series(written.split("|"))), numbers)


@pytest.mark.parametrize("written", ["3|1,234", "1,5|2.5|1,234"])
def test_a_number_that_reads_two_ways_is_not_guessed(written):
    with pytest.raises(UnsupportedError, match="thousands or decimals"):
        read_numbers(pd.Series(written.split("|")))


@pytest.mark.parametrize(
    ("values", "groups"),
    [
        ("w f female woman m male", "woman woman woman woman man man"),
        ("k m x", "woman man x"),
        ("f m n", "woman man n"),
        ("m h", "m h"),
        ("m v", "m v"),
        ("f m h", "woman m h"),
        ("f n", "f n"),
        ("1 2", "1 2"),
    ],
)
def test_a_code_that_can_mean_either_gender_is_not_guessed(values, groups):
    found = gender_groups([*values.split(), "n/a"])
    assert found == dict(zip(values.split(), groups.split(), strict=True))


def test_spanish_codes_and_a_trait_with_thousands(server, tmp_path):
    posts, replies = (
        frame.replace({"op_gender": {"W": "M", "M": "H"}}) for frame in planted_replies()
    )
    followers = 100 * (pd.factorize(replies["op_id"])[0] + 1)
    settings = BIAS_SETTINGS.replace("op_category", "followers")
    write_bias_study(tmp_path, posts, replies.assign(followers=followers), settings)
    with pytest.raises(gnorms.InputError, match=r"h \(24\), m \(16\).*women = "):
        gnorms.run(tmp_path)
    write_bias_study(
        tmp_path, posts, replies.assign(followers=followers), settings + 'genders = ["M", "H"]'
    )
    unnamed = gnorms.run(tmp_path)
    assert unnamed.summary.startswith("Replies to group “m” differ from replies to group “h”")
    grouped = replies.assign(followers=[f"{n:,}" for n in followers])
    write_bias_study(tmp_path, posts, grouped, settings + 'genders = { women = "M", men = "H" }')
    named = gnorms.run(tmp_path)
    assert named.summary.startswith("Replies to women differ from replies to men")
    assert named.content["design"]["traits_held"] == ["followers"]
    assert named["robust.gap"].estimate == pytest.approx(unnamed["robust.gap"].estimate)


def test_a_tokeniser_that_misses_handles_fails_its_check(server, tmp_path):
    from gnorms import sql
    from gnorms.quality.suites import run_suite

    api.ingest(
        write_study(tmp_path, pd.DataFrame({"time": ["2017-10-17"], "text": "hi @anna @ 5"}))
    )
    assert list(warehouse_table(tmp_path, "stg_posts")["tokens"]) == ["hi <user> @ 5"]
    with sql.connect(tmp_path / ".gnorms" / "warehouse.duckdb") as warehouse:
        warehouse.execute("update stg_posts set tokens = 'hi @ anna @ 5'")
        checks = run_suite("norms", "clean", warehouse.table("stg_new_tokens").df())
    assert [check.description[:12] for check in checks if not check.passed] == ["Every handle"]
