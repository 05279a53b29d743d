"""A step that comes from who is talking, or from whom they talk about, is no change of norms."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.special import expit

import gnorms
from gnorms import sql
from gnorms.simulate.scenarios import SCENARIOS
from tests.corpora import published_text, simulated, write_study
from tests.test_effects import EVENT, WINDOW, scores, step


def with_newcomers(table, accounts, share=0.2):
    """They write some of the later posts, and in theirs the score says nothing."""
    rng = np.random.default_rng(1)
    theirs = (table["time"] >= EVENT) & (rng.random(len(table)) < share)
    table.loc[theirs, "author"] = -1 - rng.integers(accounts, size=theirs.sum())
    table.loc[theirs, "score"] = rng.permutation(table.loc[theirs, "score"])
    return table


@pytest.mark.parametrize("authors", [500, 20, 3])
def test_one_new_account_is_not_a_change_of_norms(authors):
    table = with_newcomers(scores().eval(f"author = author % {authors}"), accounts=1)
    found = gnorms.event_effects(table, EVENT, WINDOW)
    assert found.verdict == "rests on a few accounts"
    assert "wrote 0% of the texts before the event and 20% after" in found.summary
    assert found["robust.separation_same_authors"].estimate == pytest.approx(0, abs=0.012)
    assert gnorms.event_effects(table.drop(columns="author"), EVENT, WINDOW).verdict == "weaker"


def test_nor_are_a_few():
    found = gnorms.event_effects(with_newcomers(scores(), accounts=5, share=0.3), EVENT, WINDOW)
    assert "rests on a few busy accounts" in found.summary


@pytest.mark.parametrize("authors", [500, 20, 3, 1])
def test_a_change_in_everyone_survives_however_few_they_are(authors):
    table = scores(step(0.7)).eval(f"author = author % {authors}")
    assert gnorms.event_effects(table, EVENT, WINDOW).verdict == "weaker"


def test_a_story_that_ends_is_not_a_change_of_norms():
    table, rng = scores(per_day=100).assign(text="The usual"), np.random.default_rng(1)
    hers = (table["time"] < EVENT) & (table["label"] == 1) & (rng.random(len(table)) < 0.3)
    table.loc[hers, ["text", "score"]] = "The SERVER again!", expit(5)
    found = gnorms.event_effects(table, EVENT, WINDOW)
    assert found.verdict == "rests on a person or story"
    assert found["robust.separation_steady_words"].estimate == pytest.approx(0, abs=0.02)
    blind = gnorms.event_effects(table.drop(columns="text"), EVENT, WINDOW)
    assert (blind.verdict, "could not rule out" in blind.summary) == ("weaker", True)


@pytest.mark.parametrize("authors", [2, 20, 1000])
@pytest.mark.parametrize("seed", range(3))
def test_the_cap_binds_no_tighter_than_it_must(authors, seed):
    own = np.random.default_rng(seed).pareto(1, authors).round(3) + 1
    texts = pa.table({"part": [0] * authors, "author": range(authors), "weight": own})
    with sql.connect() as connection:
        connection.register("texts", texts)
        found = connection.sql(sql.macro("capped_authors", "texts", ["part"])).order("author").df()
    limit = max(0.01, 2 / authors)
    allowed = [cap for cap in own if cap <= limit * np.minimum(own, cap).sum() + 1e-6]
    np.testing.assert_allclose(own * found["factor"], np.minimum(own, max(allowed)))


def test_one_woman_who_leaves_the_news_is_named_only_in_private(server, tmp_path):
    posts = simulated(SCENARIOS["story"].at_strength(2), 100)
    hers = posts["text"].str.contains(
        "subpoena|deposition|whistleblower|dossier|affidavit|indictment"
    )
    posts.loc[hers, "text"] += " said Zorblina"
    results = gnorms.run(write_study(tmp_path, posts))
    assert results.verdict == "rests on a person or story"
    assert "rests on one name" in results.summary
    private = pd.read_csv(tmp_path / "private" / "guards.csv")
    assert "zorblina" in set(private.query("guard == 'separation_without_name_1'")["subject"])
    # The paper's tables of words have only its own masks.
    naming = {name.split(".")[0] for name, text in published_text(tmp_path) if "zorblina" in text}
    assert naming <= {"table_5", "table_8", "table_B3", "report"}
    assert "zorblina" not in results.report.read_text().split('id="paper"')[0]
    shown = pd.read_csv(tmp_path / "out" / "tables" / "guards.csv").set_index("guard")
    assert list(shown.index[shown["removes_step"]]) == [
        "separation_without_name_1",
        "separation_steady_words",
    ]


def test_the_monitor_raises_no_alarm_for_one_busy_account(server, tmp_path):
    posts = simulated(SCENARIOS["account"].at_strength(2.5), 100)
    settings = 'effort = "quick"\nmonitor = { start = 2017-10-17 }'
    found = gnorms.monitor(write_study(tmp_path, posts, settings))
    assert min(week["z"] or 0 for week in found["weeks"]) < -found["boundary"]
    assert (found["status"], "rests on one account" in found["summary"]) == ("no alarm", True)
