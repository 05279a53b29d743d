import json

import numpy as np
import pandas as pd
import pyfixest as pf
import pytest
from scipy.special import expit
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

import gnorms
from tests.corpora import command

EVENT, WINDOW = "2017-10-17", ("2017-05-01", "2018-04-30")


def scores(gap=lambda day: 1.0, per_day=200, first="2016-05-01", seed=0):
    """`gap` takes days since the event. A gap of d gives an AUC of Φ(d / √2)."""
    rng = np.random.default_rng(seed)
    time = pd.date_range(first, WINDOW[1]).repeat(per_day)
    label = (rng.random(len(time)) < 0.24).astype(int)
    logit = label * gap((time - pd.Timestamp(EVENT)).days.to_numpy()) + rng.normal(size=len(time))
    author = rng.integers(500, size=len(time))
    return pd.DataFrame({"time": time, "author": author, "label": label, "score": expit(logit - 1)})


def step(after):
    return lambda day: np.where(day >= 0, after, 1.0)


@pytest.mark.parametrize(
    ("table", "verdict"),
    [
        (lambda: scores(step(0.7)), "weaker"),
        (lambda: scores(step(1.3)), "stronger"),
        (lambda: scores(), "no clear change"),
        (
            lambda: scores(lambda day: 1 - (day + 169).clip(0) / 600),
            "changed, but not clearly at the event",
        ),
        (lambda: scores(lambda day: 0.0), "too little data"),
        (lambda: scores(lambda day: 20.0), "too little data"),
        (lambda: scores(step(0.5), first="2017-10-10"), "too little data"),
        (lambda: scores(lambda day: 0.3, per_day=2), "too little data"),
    ],
)
def test_verdicts(table, verdict):
    assert gnorms.event_effects(table(), EVENT, WINDOW).verdict == verdict


def test_a_planted_step_is_recovered():
    found = gnorms.event_effects(scores(step(0.7)), EVENT, WINDOW)["robust.separation"]
    assert found.low < norm.cdf(0.7 / 2**0.5) - norm.cdf(1 / 2**0.5) < found.high
    assert found.n == 53


def test_a_season_is_not_an_event():
    seasonal = scores(lambda day: np.where((day >= 0) | ((day >= -365) & (day < -169)), 0.7, 1.0))
    found = gnorms.event_effects(seasonal, EVENT, WINDOW)
    assert "yet the season could account for that" in found.summary
    assert "There is also a step of -0.06" in found.summary
    forced = {
        comparison: gnorms.event_effects(seasonal, EVENT, WINDOW, comparison=comparison).verdict
        for comparison in ("earlier_year", "none")
    }
    assert forced == {"earlier_year": "no clear change", "none": "weaker"}
    alone = gnorms.event_effects(seasonal[seasonal["time"] >= WINDOW[0]], EVENT, WINDOW)
    assert alone.verdict == "weaker"
    assert "weaker evidence" in alone.summary
    assert "year earlier" in alone.unsupported["paper.baseline"]


@pytest.mark.parametrize(
    ("window", "period_days"), [(("2017-09-20", "2017-11-20"), 1), (WINDOW, 7)]
)
def test_window_estimates_equal_pyfixest_on_series_built_by_hand(window, period_days):
    given = scores(step(0.8), 60).sample(frac=0.9, random_state=0)
    given["score"] = given["score"].round(2)  # ties
    found = gnorms.event_effects(given, EVENT, window, comparison="earlier_year")
    table = given.copy()
    table["later"] = table["time"] >= WINDOW[0]
    aligned = table["time"].where(table["later"], table["time"] + pd.DateOffset(years=1))
    table["t"] = (aligned - pd.Timestamp(EVENT)).dt.days // period_days
    table = table[aligned.between(*window)]

    def measure(rows):
        sizes = rows["label"].value_counts().reindex([0, 1])
        auc = roc_auc_score(rows["label"], rows["score"]) if sizes.notna().all() else np.nan
        return pd.Series({"separation": auc, "v": (1 / sizes).sum(skipna=False)})

    cells = table.groupby(["later", "t"]).apply(measure)
    series = (cells.loc[True] - cells.loc[False]).assign(
        w=1 / (cells.loc[True] + cells.loc[False])["v"]
    )
    series = series.reset_index().eval("after = 1 * (t >= 0)")
    means = pf.feols("separation ~ after", series.dropna(subset="w"), weights="w")
    assert found["robust.separation_cosine"].estimate == pytest.approx(means.coef()["after"])
    assert found["robust.separation"].n == means._N
    ordinary = pf.feols(
        "separation ~ after + t", series.dropna(subset="w"), weights="w", vcov="iid"
    )
    assert found["robust.separation_trend_independent"].p == pytest.approx(
        ordinary.pvalue()["after"]
    )


def test_row_order_does_not_matter_and_only_selects():
    table = scores(per_day=30)
    wanted = ["paper.baseline_user_fe", "robust.level"]
    one = gnorms.event_effects(table, EVENT).to_frame().loc[wanted]
    other = gnorms.event_effects(
        table.sample(frac=1, random_state=1), EVENT, only=wanted
    ).to_frame()
    pd.testing.assert_frame_equal(one, other, rtol=1e-9)


def test_days_are_those_of_the_times_own_zone():
    table = scores(step(0.7), per_day=30)
    zoned = table.assign(time=table["time"].dt.tz_localize("Europe/Stockholm"))
    pd.testing.assert_frame_equal(
        *(gnorms.event_effects(t, EVENT).to_frame() for t in (table, zoned))
    )


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"event": "2020-01-01"}, "outside the data"),
        ({}, {"event": "17/10/2017"}, "as 2017-10-17"),
        ({}, {"only": ["paper.basline"]}, r"Did you mean `paper\.baseline`"),
        ({}, {"comparison": "last year"}, "Give `none` or `earlier_year`"),
        ({}, {"event": "2016-10-17", "comparison": "earlier_year"}, "do not cover the dates"),
        ({"weight": 0}, {}, "`weight` must be a number above 0"),
        ({"control": True}, {}, "true in every row"),
        ({"label": 2}, {}, "1 for she"),
        ({"score": np.nan}, {}, "`score` is empty"),
        ({"time": "03/04/2017"}, {}, "ISO dates"),
    ],
)
def test_bad_input(change, options, message):
    with pytest.raises(gnorms.InputError, match=message):
        gnorms.event_effects(scores(per_day=2).assign(**change), **{"event": EVENT} | options)


def test_the_command_reads_a_european_spreadsheet(tmp_path):
    table, file = scores(step(0.6), per_day=40), tmp_path / "scores.csv"
    table.to_csv(file, sep=";", decimal=",", date_format="%d/%m/%Y %H:%M", index=False)
    printed = json.loads(command("estimate", file, "--event", EVENT, "--json").stdout)
    expected = gnorms.event_effects(table, EVENT)
    assert printed["verdict"] == expected.verdict
    assert [row["estimate"] for row in printed["estimates"]] == pytest.approx(
        list(expected.to_frame()["estimate"])
    )


def test_the_command_names_a_bad_line(tmp_path):
    (tmp_path / "s.csv").write_text("time,label,score\n2017-10-01,1,0.2\n2017-10-20,x,0.3\n")
    result = command("estimate", tmp_path / "s.csv", "--event", EVENT)
    assert result.returncode == 2
    assert "s.csv, line 3: the label" in result.stderr


def test_a_level_and_a_share_are_recovered():
    table, rng = scores(), np.random.default_rng(1)
    later = table["time"] >= EVENT
    shifted = table.assign(score=table["score"] + 0.05 * later)
    level = gnorms.event_effects(shifted, EVENT, only="robust.level")["robust.level"]
    assert level.estimate == pytest.approx(0.05, abs=0.005)
    table.loc[later & (rng.random(len(table)) < 0.1), "label"] = 1
    share = gnorms.event_effects(table, EVENT, only="robust.share")["robust.share"]
    assert share.estimate == pytest.approx(0.076, abs=0.008)


def test_no_clear_change_says_what_it_rules_out():
    found = gnorms.event_effects(scores(), EVENT, WINDOW)
    fall = -found["robust.separation"].low / (norm.cdf(1 / 2**0.5) - 0.5)
    assert f"rules out a fall of more than {fall:.0%} of the model's lead" in found.summary


def test_too_little_data_says_what_would_help():
    few = gnorms.event_effects(scores(lambda day: 0.5, per_day=3), EVENT, WINDOW)
    times = float(few.summary.split("at least ")[1].split()[0])
    assert few.verdict == "too little data" and times > 1
    more = scores(lambda day: 0.5, per_day=int(3 * 2 * times), seed=1)
    assert gnorms.event_effects(more, EVENT, WINDOW).verdict == "no clear change"
    short = gnorms.event_effects(scores(first="2017-10-12"), EVENT)
    assert "Add posts from more weeks" in short.summary


def test_a_few_stray_old_posts_change_no_verdict():
    table = scores(step(0.8), first=WINDOW[0])
    strays = scores(per_day=1, seed=1).query("time < @WINDOW[0]")
    alone, both = (gnorms.event_effects(t, EVENT) for t in (table, pd.concat([table, strays])))
    assert alone.verdict == both.verdict == "weaker"
    assert both["robust.separation"].se == pytest.approx(alone["robust.separation"].se, rel=0.2)


def test_the_earlier_year_is_subtracted_as_far_as_it_predicts_this_one():
    yearly = np.random.default_rng(0).normal(0, 0.3, 53)
    repeating = scores(lambda day: 1 + yearly[day % 365 // 7] - 0.2 * (day >= 0))
    chosen, without = (gnorms.event_effects(repeating, EVENT, comparison=c) for c in (None, "none"))
    assert chosen.verdict == "weaker" and "a year earlier" in chosen.summary
    assert chosen["robust.separation"].se < without["robust.separation"].se / 2
    assert "a year earlier" not in gnorms.event_effects(scores(step(0.8)), EVENT).summary


def test_an_earlier_years_own_event_is_named_and_not_subtracted():
    rose_then = scores(lambda day: np.where(day >= -365, 1.0, 0.7))
    found = gnorms.event_effects(rose_then, EVENT, WINDOW)
    assert found.verdict == "no clear change"
    assert "on the same dates a year earlier, which is not subtracted" in found.summary
    assert found["robust.separation_difference"].high < 0


def test_a_restless_history_widens_the_error():
    swings = np.random.default_rng(0).normal(0, 0.3, 200)
    restless = scores(
        lambda day: 1 + swings[day // 28] * (day < -200), first="2014-01-01", per_day=60
    )
    whole, window = (
        gnorms.event_effects(t, EVENT, only="robust.separation")["robust.separation"]
        for t in (restless, restless[restless["time"] >= "2017-04-10"])
    )
    assert whole.se > 2 * window.se


def test_a_weight_counts_as_copies_would():
    table = scores(step(0.7), per_day=20)
    double = table["author"] < 250
    weighted = gnorms.event_effects(table.assign(weight=1 + double), EVENT)
    copied = gnorms.event_effects(pd.concat([table, table[double]]), EVENT)
    assert weighted["paper.raw"].estimate == pytest.approx(copied["paper.raw"].estimate)
    assert weighted["robust.separation"].mean_before == pytest.approx(
        copied["robust.separation"].mean_before, abs=0.002
    )
