import numpy as np
import pytest
from scipy import signal, stats

from gnorms.stats.cosine import cosine_step


def test_check_values():
    t = np.arange(100)
    step = cosine_step(
        np.sin(t / 5) + 0.5 * (t >= 50), t, np.ones(100), periods=100, event=50, cosines=8
    )
    assert (step.estimate, step.se, step.df) == pytest.approx(
        (0.172397, 0.487394, 7.098081), abs=1e-6
    )


@pytest.mark.parametrize("autocorrelation", [0, 0.8])
def test_a_true_null_is_rejected_about_one_time_in_twenty(autocorrelation):
    rng, rejected = np.random.default_rng(0), []
    for _ in range(1500):
        present = np.flatnonzero(rng.random(365) > 0.1)
        values = signal.lfilter([1], [1, -autocorrelation], rng.normal(size=465))[100:][present]
        weights = rng.lognormal(sigma=0.3, size=len(present))
        step = cosine_step(values, present, weights, periods=365, event=169, cosines=10)
        rejected.append(abs(step.estimate / step.se) > stats.t.ppf(0.975, step.df))
    assert 0.03 < np.mean(rejected) < 0.08
