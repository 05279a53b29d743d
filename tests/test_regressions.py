"""Every column against pyfixest or statsmodels, from formulas written out here, on single posts."""

from datetime import date

import numpy as np
import pandas as pd
import pyfixest as pf
import pytest
import statsmodels.formula.api as smf

import gnorms
from gnorms import sql
from gnorms.errors import UnsupportedError
from gnorms.norms.paper import fit_column
from gnorms.norms.specifications import COLUMNS
from gnorms.norms.window import Window
from gnorms.stats.regression import Specification, regress

pytestmark = pytest.mark.filterwarnings("ignore:.*singleton")

# The earlier year holds 29 February 2016.
WINDOW = Window(date(2016, 10, 7), date(2016, 5, 1), date(2017, 4, 30), True, None, None)


@pytest.fixture(scope="module")
def posts():
    rng, size = np.random.default_rng(1), 30_000
    days = pd.date_range("2015-05-01", "2017-04-30")
    volume = rng.lognormal(sigma=0.7, size=len(days)) * (rng.random(len(days)) > 0.08)
    volume[days == "2016-02-29"] = 1
    frame = pd.DataFrame(
        {
            "day": rng.choice(days, size, p=volume / volume.sum()),
            "author": (3000 * rng.random(size) ** 4).astype(int),
            "pair": rng.choice(["gender", "placebo"], size, p=[0.6, 0.4]),
            "label": (rng.random(size) < 0.3).astype(int),
        }
    )
    lean = (
        0.15 * frame["label"] + 0.05 * np.sin(frame["author"]) + 0.03 * np.sin(frame["day"].dt.day)
    )
    frame["score"] = (0.4 + lean + rng.normal(0, 0.15, size)).clip(0, 1)
    frame["year2"] = (frame["day"] >= "2016-05-01").astype(int)
    frame["late"] = (frame["day"] >= "2016-10-07").astype(int)
    frame["heshe"] = (frame["pair"] == "gender").astype(int)
    frame["after"] = frame["late"] * frame["heshe"]
    frame["before"] = frame["year2"] - frame["late"]
    frame["date"] = frame["day"].dt.strftime("%m-%d")
    frame["t"] = (frame["day"] - pd.Timestamp("2016-05-01")).dt.days
    frame["t2"] = frame["t"] ** 2
    frame["user"] = frame["author"] * 2 + frame["heshe"]
    frame["follow"] = ((frame["score"] >= 0.5) == frame["label"]).astype(float)
    usual = frame.query("heshe == 1 and before == 1").groupby("label")["follow"].mean()
    frame["usual"] = frame["label"].map(usual)
    frame["unusual"] = frame["follow"] - frame["usual"]
    event_year = frame[frame["year2"] == 1]
    sides = event_year.groupby("user")["late"].nunique()
    frame["stays"] = frame["user"].isin(sides.index[sides == 2]) | (frame["year2"] == 0)
    assert (frame.groupby("user").size() == 1).sum() > 100
    return frame


@pytest.fixture(scope="module")
def panel(posts):
    with sql.connect() as connection:
        connection.register("posts", posts)
        connection.register(
            "dates",
            pd.DataFrame([vars(WINDOW) | {"event": 1, "event_day": WINDOW.event}]).astype(
                {"years_earlier": "int32"}
            ),
        )
        scored = (
            "(select day::date as day, author, pair, label, score, 1 weight, 0.5 threshold "
            "from posts)"
        )
        days = f"({sql.macro('event_days', 'dates')})"
        return connection.sql(sql.macro("panel_cells", scored, days, ["pair", "author"])).df()


BOTH, YEAR, PLACEBO = "heshe == 1", "heshe == 1 and year2 == 1", "year2 == 1"
DAY, USER, TWO_WAY = {"CRV1": "date"}, {"CRV1": "user"}, {"CRV1": "date+user"}
AFTER, HESHE = "after + after:t + after:t2", "heshe + heshe:t + heshe:t2"
BEFORE = "before + before:t + before:t2"
REFERENCES = {
    "paper.raw": (YEAR, "follow ~ after", "hetero"),
    "paper.baseline": (BOTH, "follow ~ year2 + after | date", DAY),
    "paper.gendered_language": (BOTH, "score ~ year2 + after | date", DAY),
    "paper.she_count": (BOTH, "label ~ year2 + after | date", DAY),
    "paper.gendered_language_she": (f"{BOTH} and label == 1", "score ~ year2 + after | date", DAY),
    "paper.gendered_language_he": (f"{BOTH} and label == 0", "score ~ year2 + after | date", DAY),
    "paper.follow_norms_she": (f"{BOTH} and label == 1", "follow ~ year2 + after | date", DAY),
    "paper.follow_norms_he": (f"{BOTH} and label == 0", "follow ~ year2 + after | date", DAY),
    "paper.baseline_from_share": (BOTH, "usual ~ year2 + after | date", DAY),
    "paper.baseline_from_accuracy": (BOTH, "unusual ~ year2 + after | date", DAY),
    "paper.raw_from_share": (YEAR, "usual ~ after", DAY),
    "paper.raw_from_accuracy": (YEAR, "unusual ~ after", DAY),
    "paper.raw_cut": (f"{YEAR} and stays", "follow ~ after", "hetero"),
    "paper.baseline_cut": (f"{BOTH} and stays", "follow ~ year2 + after | date", DAY),
    "paper.user_fe": (f"{YEAR} and stays", "follow ~ after | user", USER),
    "paper.baseline_user_fe": (
        f"{BOTH} and stays",
        "follow ~ year2 + after | date + user",
        TWO_WAY,
    ),
    "paper.placebo": (
        f"{PLACEBO} and heshe == 0",
        "follow ~ t + t2 + late + late:t + late:t2",
        DAY,
    ),
    "paper.placebo_trends": (PLACEBO, f"follow ~ t + t2 + {AFTER} + {HESHE}", DAY),
    "paper.placebo_day_fe": (PLACEBO, f"follow ~ {AFTER} + {HESHE} | date", DAY),
    "paper.placebo_user_fe": (f"{PLACEBO} and stays", f"follow ~ {AFTER} | date + user", TWO_WAY),
    "paper.trends_either_side": (YEAR, f"follow ~ 0 + {AFTER} + {BEFORE}", DAY),
    "paper.trends": (YEAR, f"follow ~ t + t2 + {AFTER}", DAY),
    "paper.trends_user_fe": (f"{YEAR} and stays", f"follow ~ t + t2 + {AFTER} | user", USER),
    "paper.trends_day_user_fe": (
        f"{BOTH} and stays",
        f"follow ~ {AFTER} + {BEFORE} | date + user",
        TWO_WAY,
    ),
}


def assert_agrees(regression, coefficients, errors):
    names = {
        "Intercept": "1",
        "t2": "t*t",
        "year2": "event_year",
        "heshe": "gender",
        "late": "after",
    }
    renamed = [
        "*".join(names.get(part, part) for part in name.split(":")) for name in coefficients.index
    ]
    order = [renamed.index(term) for term in regression.terms]
    np.testing.assert_allclose(
        regression.coefficients, coefficients.iloc[order], rtol=1e-6, atol=1e-12
    )
    np.testing.assert_allclose(regression.se, errors.iloc[order], rtol=1e-5)


@pytest.mark.parametrize("name", [name for name in COLUMNS if "newey_west" not in name])
def test_column_equals_pyfixest(posts, panel, name):
    rows, formula, errors = REFERENCES[name]
    demeaner = pf.MapDemeaner(fixef_tol=1e-9, fixef_maxiter=100_000)
    reference = pf.feols(formula, posts.query(rows), vcov=errors, demeaner=demeaner)
    fit = fit_column(COLUMNS[name], panel, WINDOW)
    assert_agrees(fit.regression, reference.coef(), reference.se())
    assert fit.posts == reference._N
    if not fit.column.is_curve:
        estimate = fit.estimate()
        assert estimate.p == pytest.approx(reference.pvalue()["after"], rel=1e-4)
        assert [estimate.low, estimate.high] == pytest.approx(
            list(reference.confint().loc["after"]), rel=1e-4
        )


@pytest.mark.parametrize("name", [name for name in COLUMNS if "newey_west" in name])
def test_newey_west_column_equals_statsmodels(posts, panel, name):
    rows, formula, _ = REFERENCES[name.removesuffix("_newey_west")]
    data, outcome = posts.query(rows), formula.split()[0]
    if "year2" in formula:
        means = data.groupby(["year2", "date"]).agg(
            y=(outcome, "mean"), n=("t", "size"), t=("t", "max")
        )
        later, earlier = means.loc[1], means.loc[0]
        daily = later.assign(y=later["y"] - earlier["y"], n=later["n"] + earlier["n"]).dropna()
        daily, formula = daily.assign(after=1 * (daily["t"] >= 159)), "y ~ after"
    else:
        keys = ["t", "t2", "date", "heshe", "after", "late", "before"]
        daily = data.groupby(keys, as_index=False).agg(
            follow=("follow", "mean"), n=("follow", "size")
        )
        formula = formula.replace("| date", "+ C(date)")
    # statsmodels counts lags in rows, so a missing day goes in with next to no weight.
    missing = sorted(set(range(365)) - set(daily["t"]))
    filler = pd.concat([daily.iloc[[0]]] * len(missing)).assign(n=1e-12, t=missing)
    daily = pd.concat([daily, filler]).sort_values("t").reset_index(drop=True)
    options = {"time": daily["t"].to_numpy(int), "maxlags": 4, "use_correction": False}
    reference = smf.wls(formula, daily, weights=daily["n"]).fit("qr", "hac-groupsum", options)
    assert_agrees(
        fit_column(COLUMNS[name], panel, WINDOW).regression, reference.params, reference.bse
    )


def test_table_10_and_table_b4_share_their_after_terms(panel):
    one, other = (
        fit_column(COLUMNS[name], panel, WINDOW)
        for name in ("paper.placebo_trends", "paper.trends")
    )
    assert one.regression.coefficients[3:6] == pytest.approx(other.regression.coefficients[3:6])


def test_event_effects_equal_pyfixest(posts):
    rows = posts.query(BOTH)
    found = gnorms.event_effects(
        rows.rename(columns={"day": "time"}), "2016-10-07", ("2016-05-01", "2017-04-30")
    )
    for name in ("paper.baseline", "paper.baseline_user_fe"):
        chosen, formula, errors = REFERENCES[name]
        reference = pf.feols(formula, rows.query(chosen), vcov=errors)
        assert found[name].estimate == pytest.approx(reference.coef()["after"], abs=1e-6)
        assert found[name].se == pytest.approx(reference.se()["after"], rel=1e-4)


def test_a_curve_differs_where_a_dip_is_planted(panel):
    dip = panel["event_year"] * (1 - ((panel["day_offset"] - 100) / 100) ** 2).clip(lower=0)
    dipped = panel.assign(follow_norms=panel["follow_norms"] - 0.2 * dip * panel["n"])
    [stretch] = fit_column(COLUMNS["paper.trends"], dipped, WINDOW).stretches
    assert stretch.direction == "lower"
    assert (
        "2016-10-07"
        < stretch.first_day
        < "2016-11-15"
        < "2017-03-15"
        < stretch.last_day
        < "2017-04-30"
    )


def test_newey_west_lags_count_calendar_days():
    cells = pd.DataFrame({"y": [1.0, 1, -1, -1], "t": [1, 2, 11, 12], "n": 1})
    spec = Specification("y", ("1",), errors="newey_west", clusters=("t",), lags=1)
    assert regress(cells, spec).covariance == [[pytest.approx(0.375)]]


def test_a_checkerboard_gets_a_message_and_never_nan():
    day, user = np.divmod(np.arange(16), 4)
    cells = pd.DataFrame({"y": (-1.0) ** (day + user), "day": day, "user": user, "n": 1})
    with pytest.raises(UnsupportedError, match="estimate an error"):
        regress(cells, Specification("y", ("1",), clusters=("day", "user")))


def test_a_negative_variance_is_repaired_and_flagged():
    day, user = np.divmod(np.arange(16), 4)
    repaired = []
    for seed in range(40):
        y, x = np.random.default_rng(seed).normal(size=(2, 16))
        cells = pd.DataFrame({"y": y, "x": x, "day": day, "user": user, "n": 1})
        try:
            fit = regress(cells, Specification("y", ("1", "x"), clusters=("day", "user")))
        except UnsupportedError:
            continue
        assert np.all(fit.se > 0)
        repaired.append(fit.repaired)
    assert any(repaired) and not all(repaired)
