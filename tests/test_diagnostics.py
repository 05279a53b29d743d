"""Topics, adherence, the three comparisons, and the checks that go with a verdict."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

import gnorms
from gnorms.simulate.scenarios import SCENARIOS, Truth
from gnorms.stats.inference import holm, rate_interval
from gnorms.text.pack import BUILT_IN
from tests.corpora import (
    LARGE_EFFECT,
    MARKUP,
    SETTINGS,
    command,
    copy_study,
    simulated,
    warehouse_table,
    write_study,
)
from tests.test_effects import EVENT, WINDOW, scores, step


def table(study, name):
    return pd.read_csv(study / "out" / "tables" / f"{name}.csv")


@pytest.fixture(scope="module")
def planted():
    return LARGE_EFFECT.after.best_auc() - LARGE_EFFECT.before.best_auc()


def test_a_growing_topic_is_not_a_change_of_norms(server, tmp_path):
    growth = replace(SCENARIOS["topic"], after=Truth(topic_share=0.3))
    results = gnorms.run(write_study(tmp_path, simulated(growth, 150)))
    assert results["robust.separation"].low > 0
    assert (results.verdict, results.content["adherence"]) == ("topics changed", "topics changed")
    grown = (
        table(tmp_path, "by_topic")
        .eval("growth = share_after - share_before")
        .nlargest(1, "growth")
    )
    assert set(grown["words"].item().split()) & {
        "protest",
        "equality",
        "rally",
        "petition",
        "rights",
        "banner",
    }


def test_other_gendered_words_lower_adherence_and_not_separation(server, tmp_path):
    swap = replace(SCENARIOS["swap"], after=Truth(replaced_share=0.7))
    results = gnorms.run(write_study(tmp_path, simulated(swap, 150)))
    assert results.content["adherence"] == "fell"
    assert (
        results["robust.adherence"].estimate < -0.08 < -0.03 < results["robust.separation"].estimate
    )
    drift = pd.read_parquet(tmp_path / "out" / "data" / "series.parquet").query(
        "measure == 'new_words'"
    )
    assert (
        drift.query("position < 0")["event"].max()
        < 0.01
        < 0.1
        < drift.query("position >= 0")["event"].mean()
    )


def test_topics_do_not_hide_a_real_change():
    table = scores(step(0.7))
    table["topic"] = np.random.default_rng(0).choice(list("abc"), len(table))
    found = gnorms.event_effects(table, EVENT, WINDOW)
    assert found.verdict == "weaker"
    assert found["robust.separation_within_topics"].estimate == pytest.approx(
        found["robust.separation"].estimate, abs=0.005
    )


def test_a_control_group_takes_out_what_both_went_through():
    both = pd.concat(
        [scores(step(0.7)).assign(control=False), scores(step(0.7), seed=1).assign(control=True)]
    )
    found = gnorms.event_effects(both, EVENT, WINDOW)
    assert found.verdict == "no clear change"
    assert found["robust.separation_comparison_side"].high < 0
    alone = gnorms.event_effects(scores(step(0.7)), EVENT, WINDOW)
    rows = (one.to_frame().loc["paper.baseline"] for one in (found, alone))
    pd.testing.assert_series_equal(*rows, rtol=1e-9)


def test_a_pre_trend_is_measured_by_the_month():
    falling = scores(lambda day: np.where(day >= -169, 0.3 - day / 169, 1.3), per_day=400)
    slope = gnorms.event_effects(falling, EVENT, WINDOW)["robust.pre_trend"]
    assert slope.estimate == pytest.approx((0.584 - 0.821) / 169 * 30, abs=0.006)


def test_more_posts_about_women_move_only_the_share_part():
    table = scores(per_day=300)
    rng = np.random.default_rng(1)
    flip = (table["time"] >= EVENT) & (table["label"] == 0) & (rng.random(len(table)) < 0.1)
    table.loc[flip, "label"], table.loc[flip, "score"] = 1, expit(rng.normal(size=flip.sum()))
    found = gnorms.event_effects(table, EVENT, WINDOW)
    for whole in ("paper.baseline", "paper.raw"):
        share, accuracy = found[f"{whole}_from_share"], found[f"{whole}_from_accuracy"]
        assert share.estimate + accuracy.estimate == pytest.approx(found[whole].estimate, abs=1e-12)
        assert share.high < -0.02 and accuracy.low < 0 < accuracy.high
    assert found.verdict == "no clear change"


def test_the_event_study_shows_the_planted_step(quick_study, planted):
    bins = pd.read_parquet(quick_study / "out" / "data" / "event_study.parquet")
    truth = np.where(bins["day"].astype(str) >= EVENT, planted, 0)
    assert ((bins["low"] < truth) & (truth < bins["high"])).mean() > 0.8
    assert (bins.loc[truth < 0, "high"] < 0).mean() > 0.8


def test_false_dates_and_other_specifications(quick_study):
    results, dates = gnorms.run(quick_study), table(quick_study, "false_dates")
    assert dates.loc[dates["is_event"], "estimate"].item() == pytest.approx(
        results["robust.separation"].estimate
    )
    far = (pd.to_datetime(dates["day"]) - pd.Timestamp(EVENT)).abs().dt.days > 42
    assert far.sum() > 20 and "weaker" not in set(dates.loc[far, "verdict"])
    curve = table(quick_study, "specifications")
    assert len(curve) == 32 and (curve["estimate"] < 0).all()
    assert curve.loc[curve["is_main"], "se"].item() == pytest.approx(
        results["robust.separation"].se
    )


@pytest.fixture(scope="module")
def grouped(server, tmp_path_factory):
    """Norms weaken in SE and not in NO. Only SE's posts grow too long, and one word leaks."""
    frames = [
        simulated(LARGE_EFFECT, 60),
        simulated(SCENARIOS["null"], 60, seed=1),
        simulated(SCENARIOS["null"], 1, seed=2),
    ]
    posts = pd.concat(
        frame.assign(country=code) for frame, code in zip(frames, ["SE ", "no", "DK"], strict=True)
    )
    posts = posts[posts["time"] >= WINDOW[0]].reset_index(drop=True)
    rng = np.random.default_rng(0)
    posts["forum"] = np.where(rng.random(len(posts)) < 0.5, "news", MARKUP)
    posts.loc[posts["author"] == "user0", "forum"] = "diary of user0"
    longer = (posts["country"] == "SE ") & (posts["time"] >= EVENT) & (rng.random(len(posts)) < 0.2)
    posts.loc[longer, "text"] += " and so on" * 17
    leaks = posts["text"].str.contains(r"\bshe\b") & (rng.random(len(posts)) < 0.03)
    posts.loc[leaks, "text"] = posts["text"].str.replace(r" \w+$", " zorblina", regex=True)
    settings = (
        SETTINGS
        + 'by = "forum"\ncomparison = { column = "country", treated = "SE", control = "NO" }'
    )
    folder = write_study(tmp_path_factory.mktemp("grouped"), posts, settings)
    gnorms.run(folder)
    return folder


def test_a_group_is_the_comparison(grouped, planted):
    results = gnorms.run(grouped)
    assert (results.verdict, results.content["design"]["comparison"]) == ("weaker", "group")
    assert results["robust.separation"].estimate == pytest.approx(planted, abs=0.04)
    assert results.counts["dropped"]["other_group"] > 300
    assert "year earlier" in results.unsupported["paper.baseline"]
    sample = warehouse_table(grouped, "paper_texts")
    assert results["paper.raw"].n == len(
        sample.query("side == 'event' and paper_split in ('test', 'evaluation')")
    )


def test_results_by_a_column_hide_a_lone_author_and_keep_markup_inert(grouped):
    by = {row["value"]: row for row in gnorms.run(grouped).content["by"]}
    assert set(by) == {"news", MARKUP}
    assert all(row["high"] < 0 for row in by.values())
    page = (grouped / "out" / "report.html").read_text()
    assert "&lt;/script&gt;" in page and "<script" not in page and "user0" not in page


def test_a_length_filter_that_changes_is_noticed(grouped):
    assert gnorms.run(grouped)["robust.length_filter"].estimate == pytest.approx(-0.2, abs=0.02)
    assert "differ in kind" in (grouped / "out" / "report.html").read_text()


def test_a_leak_is_proposed_and_accepted_by_editing_one_file(grouped, tmp_path):
    study = copy_study(grouped, tmp_path)
    audit = table(study, "leak_audit")
    assert list(audit.loc[audit["proposed"], "word"]) == ["zorblina"]
    edited = (study / "masks.txt").read_text().replace("# zorblina", "zorblina") + "Mine\n"
    (study / "masks.txt").write_text(edited, encoding="utf-16")
    gnorms.run(study)
    assert "zorblina" not in set(table(study, "leak_audit")["word"])
    assert gnorms.load(study).score(["zorblina mine"])["tokens"][0] == ["<masked>"] * 2


def test_a_control_value_that_is_not_there(grouped, tmp_path):
    study = copy_study(grouped, tmp_path)
    (study / "study.toml").write_text(
        (study / "study.toml").read_text().replace('"NO"', '"Norway"')
    )
    with pytest.raises(gnorms.InputError, match="comparison group's sample is empty"):
        gnorms.run(study)


def test_long_posts_become_sentences_in_a_users_own_language(server, tmp_path, planted):
    pack = shutil.copytree(BUILT_IN / "en", tmp_path / "pack")
    (pack / "pack.toml").write_text(
        'codes = ["de"]\n[pronouns]\ner = { er = "___" }\nsie = { sie = "___" }\n'
    )
    sentences = simulated(LARGE_EFFECT, 90)
    sentences["text"] = (
        sentences["text"]
        .str.replace(r"\bshe\b", "Sie", regex=True)
        .str.replace(r"\bhe\b", "Er", regex=True)
    )
    posts = sentences.groupby(sentences.index // 4).agg(
        {"time": "first", "author": "first", "text": ". ".join}
    )
    posts["text"] = "> er quoted these words from some other post on this site\n" + posts["text"]
    results = gnorms.run(write_study(tmp_path, posts, SETTINGS + 'language = "pack"'))
    assert (results.verdict, results.content["design"]["unit"]) == ("weaker", "sentence")
    assert results["robust.separation"].estimate == pytest.approx(planted, abs=0.035)
    sample = warehouse_table(tmp_path, "norms_texts")
    assert len(sample) > 2.5 * results.counts["kept"]
    assert results.counts["kept"] == pytest.approx((sample["weight"] ** 2).sum())
    assert not sample["masked"].str.contains("quoted").any()


def test_validation_finds_nothing_in_shuffles_and_finds_what_it_plants(quick_study, tmp_path):
    validated = gnorms.validate(copy_study(quick_study, tmp_path), runs=6)
    assert validated.passed and validated.report.exists()
    assert validated.shuffles["auc"].mean() == pytest.approx(0.5, abs=0.01)
    np.testing.assert_allclose(validated.power["found"], validated.power["planted"], atol=0.03)
    assert validated.power["power"].iloc[0] < 0.4 < 0.8 < validated.power["power"].iloc[-1]


def test_validation_fails_when_the_answers_leak(quick_study, tmp_path, monkeypatch):
    from gnorms.norms import validation, yardstick

    monkeypatch.setattr(
        validation,
        "refit_and_score",
        lambda examples, _: 0.3 * examples.labels + np.sin(examples.offsets[1:]),
    )
    monkeypatch.setattr(yardstick, "SHARES", (0.0,))
    validated = gnorms.validate(copy_study(quick_study, tmp_path), runs=5)
    assert not validated.passed
    assert "answers leak" in validated.lines[-1]


@pytest.mark.slow
def test_the_pack_checker(tmp_path):
    assert all(
        command("check-pack", code).stdout.endswith("first names\nNo errors.\n")
        for code in ("en", "sv")
    )
    command("new-pack", tmp_path / "mine")
    grammar = tmp_path / "mine" / "pack.toml"
    grammar.write_text(grammar.read_text().replace('shes = "___ \'s"', 'shes = "___ s"'))
    with (tmp_path / "mine" / "pairs.txt").open("a") as pairs:
        pairs.write("ex-wife / dad\nshe / them\n")
    result = command("check-pack", tmp_path / "mine")
    assert result.returncode == 2
    for problem in (
        "`ex-wife` is split",
        "`dad` is on two lines",
        "`she` is both",
        "becomes `___ s`",
    ):
        assert problem in result.stderr


def test_intervals_and_adjustment_equal_statsmodels():
    for hits in (0, 3, 40):
        assert rate_interval(hits, 40) == pytest.approx(proportion_confint(hits, 40, method="beta"))
    p = np.array([0.04, np.nan, 0.01, 0.5, 0.011])
    np.testing.assert_allclose(
        holm(p)[[0, 2, 3, 4]], multipletests(p[[0, 2, 3, 4]], method="holm")[1]
    )
