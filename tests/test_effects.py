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
    assert found.n == 365


def test_a_season_is_not_an_event():
    seasonal = scores(lambda day: np.where((day >= 0) | ((day >= -365) & (day < -169)), 0.7, 1.0))
    assert gnorms.event_effects(seasonal, EVENT, WINDOW).verdict == "no clear change"
    alone = gnorms.event_effects(seasonal[seasonal["time"] >= WINDOW[0]], EVENT, WINDOW)
    assert alone.verdict == "weaker"
    assert "weaker evidence" in alone.summary
    assert "year earlier" in alone.unsupported["paper.baseline"]


@pytest.mark.parametrize(("per_day", "period_days"), [(60, 1), (8, 7)])
def test_robust_estimates_equal_pyfixest_on_series_built_by_hand(per_day, period_days):
    table = scores(step(0.8), per_day).sample(frac=0.9, random_state=0)
    table["score"] = table["score"].round(2)  # ties
    table["later"] = table["time"] >= WINDOW[0]
    aligned = table["time"].where(table["later"], table["time"] + pd.DateOffset(years=1))
    table["t"] = (aligned - pd.Timestamp(EVENT)).dt.days // period_days

    def measure(rows):
        she, he = (rows.loc[rows["label"] == label, "score"] for label in (1, 0))
        both = len(she) and len(he)
        return pd.Series(
            {
                "separation": roc_auc_score(rows["label"], rows["score"]) if both else np.nan,
                "level": (she.mean() + he.mean()) / 2,
                "share": len(she) / len(rows),
                "v": 1 / len(she) + 1 / len(he) if both else np.nan,
                "v_share": 1 / len(rows),
            }
        )

    cells = table.groupby(["later", "t"]).apply(measure)
    total = cells.loc[True] + cells.loc[False]
    series = (cells.loc[True] - cells.loc[False]).assign(
        w=1 / total["v"], w_share=1 / total["v_share"]
    )
    series = series.reset_index().eval("after = 1 * (t >= 0)")
    found = gnorms.event_effects(table, EVENT, WINDOW)
    for name, formula, weight in [
        ("separation", "separation ~ after", "w"),
        ("separation_trend", "separation ~ after + t", "w"),
        ("level", "level ~ after", "w"),
        ("share", "share ~ after", "w_share"),
    ]:
        reference = pf.feols(formula, series.dropna(subset=weight), weights=weight)
        assert found[f"robust.{name}"].estimate == pytest.approx(
            reference.coef()["after"], abs=1e-9
        )
        assert found[f"robust.{name}"].n == reference._N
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


@pytest.mark.slow
def test_a_step_within_the_scatter_is_not_placed_at_the_event():
    """Fast swings are invisible to the cosine error, which alone would call this step sure."""

    def swinging(day):
        return 1 + 0.9 * np.cos(np.pi * day) * (day >= -169) - 0.15 * (day >= 0)

    found = gnorms.event_effects(scores(swinging, 2000), EVENT, WINDOW)
    assert found["robust.separation_trend"].significant
    assert found.verdict == "changed, but not clearly at the event"
