import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from gnorms.stats.noise import Noise, Periods
from gnorms.stats.sequential import wandering


def series(rng, weeks, wander=0.0, persistence=0.8):
    days = 7 * (np.flatnonzero(rng.random(weeks) > 0.1) - weeks // 2)
    variances = rng.lognormal(sigma=0.5, size=len(days))
    shared = wander * wandering(rng, 1, weeks, persistence)[0][days // 7 + weeks // 2]
    periods = Periods(days, shared + rng.normal(size=len(days)) * variances**0.5, variances)
    return periods, np.column_stack([np.ones(len(days)), days >= 0])


def step(periods, design):
    noise = Noise.fit(periods, design)
    return noise.contrast(periods, design, noise.solver(periods, design)[1])


def test_each_mix_has_the_scale_and_the_chance_that_statsmodels_gives_it():
    periods, design = series(np.random.default_rng(0), 60, wander=1)
    noise, fits = Noise.fit(periods, design), []
    for mix in np.eye(len(noise.chance)):
        covariance = Noise(mix, *list(vars(noise).values())[1:]).covariance(periods)
        fitted = sm.GLS(periods.values, design, covariance).fit()
        assert fitted.scale == pytest.approx(1)
        fits.append(fitted.llf + np.linalg.slogdet(fitted.cov_params())[1] / 2)
    np.testing.assert_allclose(noise.chance, np.exp(fits) / np.exp(fits).sum(), rtol=1e-6)
    fitted = sm.GLS(periods.values, design, noise.covariance(periods)).fit()
    assert step(periods, design).estimate == pytest.approx(fitted.params[1])


@pytest.mark.parametrize(("wander", "persistence"), [(0, 0), (1, 0.5), (3, 0.8)])
def test_a_true_null_is_rejected_about_one_time_in_twenty(wander, persistence):
    rng = np.random.default_rng(0)
    found = [step(*series(rng, 104, wander, persistence)) for _ in range(400)]
    rejected = [abs(one.estimate / one.se) > stats.t.ppf(0.975, one.df) for one in found]
    assert 0.01 < np.mean(rejected) < 0.08


def test_the_error_does_not_depend_on_the_step():
    periods, design = series(np.random.default_rng(0), 104, wander=1)
    moved = Periods(periods.days, periods.values + 5 * design[:, 1], periods.variances)
    plain, planted = step(periods, design), step(moved, design)
    assert (planted.estimate - plain.estimate, planted.se) == pytest.approx((5, plain.se))
