"""The estimators against known answers. `benchmarks.analyses` runs the simulations at length."""

import gc

import numpy as np
import pytest
from scipy import optimize, stats
from statsmodels.regression.linear_model import OLS

from benchmarks.analyses import TRIALS, simulate
from monitor.research.analyses.change import paired
from monitor.research.analyses.inference import (
    Rows,
    condensed,
    contrasts_of,
    groups_of,
    mean_of,
    with_holm,
)
from monitor.trends.censoring import Turnbull
from monitor.trends.observations import DAY, NEVER

_WRONG_ON_PURPOSE = ("ignoring clusters", "uncorrected")


@pytest.mark.parametrize("trial", TRIALS)
def test_a_planted_effect_is_recovered_and_its_interval_holds_it(trial, monkeypatch):
    monkeypatch.setattr(gc, "collect", lambda: 0)  # statsmodels calls it at each adjustment
    for (name, truth), (mean, error, covered, runs) in simulate(trial, 40, 300).items():
        if name.endswith(_WRONG_ON_PURPOSE):
            assert covered < 0.9, name
        else:
            assert runs >= 36, name
            assert covered >= 0.85, name
            assert mean == pytest.approx(truth, abs=4 * error), name


@pytest.mark.parametrize(("gains", "losses"), [(0, 0), (3, 0), (5, 0), (7, 0), (12, 3), (9, 8)])
def test_without_clusters_the_paired_test_decides_as_mcnemars_does(gains, losses):
    before = np.array([0] * gains + [100] * losses + [0] * 60, float)
    after = np.array([100] * gains + [0] * losses + [0] * 60, float)
    row = paired(before, after, np.arange(len(before)))
    exact = stats.binomtest(gains, gains + losses).pvalue if gains else 1
    assert (row["p"] < 0.05) == (exact < 0.05) == (row["interval"][0] > 0)
    assert row["interval"][0] < row["change"] < row["interval"][1]


def test_one_template_that_changes_twenty_sites_is_one_change():
    before, after = np.zeros(60), np.array([100.0] * 20 + [0] * 40)
    assert paired(before, after, np.arange(60))["p"] < 0.001
    assert paired(before, after, np.arange(60).clip(19))["p"] > 0.2


def test_the_quick_jackknife_of_a_mean_is_that_of_statsmodels():
    chance = np.random.default_rng(1)
    values, clusters = chance.normal(size=80), chance.geometric(0.2, 80)
    slow = OLS(values, np.ones(80)).fit(cov_type="cluster-crv3", cov_kwds={"groups": clusters})
    assert mean_of(values, clusters)[:2] == pytest.approx((slow.params[0], slow.bse[0]))


def test_condensed_rows_give_the_estimates_and_errors_of_all_the_rows():
    chance = np.random.default_rng(1)
    design, clusters = chance.normal(size=(900, 3)), chance.geometric(0.05, 900)
    values = design @ [1, 0, -2] + chance.normal(size=900) + clusters % 3
    design[clusters == 2], values[clusters == 2] = 0, 0
    slow = OLS(values, design).fit(cov_type="cluster-crv3", cov_kwds={"groups": clusters})
    few = condensed(Rows(values, design, groups_of(clusters)))
    assert len(few.values) < 300
    estimates, errors = zip(*contrasts_of(few, np.eye(3)), strict=True)
    assert [*estimates, *errors] == pytest.approx([*slow.params, *slow.bse])
    design[:, 2] = clusters == 1  # which one cluster alone decides
    assert contrasts_of(condensed(Rows(values, design, groups_of(clusters))), np.eye(3)) == []


def test_holm_counts_only_what_was_tested():
    rows = with_holm([{"p": 0.04}, {"p": None}, {"p": 0.01}])
    assert [row["p_adjusted"] for row in rows] == [0.04, None, 0.02]


def test_with_exact_times_turnbull_is_kaplan_meier():
    days, adopted = np.array([10, 20, 30, 40, 50]), np.array([1, 0, 1, 1, 0], bool)
    fitted = Turnbull((days - adopted) * DAY, np.where(adopted, days * DAY, NEVER))
    expected = stats.ecdf(stats.CensoredData.right_censored(days, ~adopted)).cdf.evaluate(days)
    assert fitted.share_by(days) == pytest.approx(expected, abs=1e-4)
    assert [fitted.day_of(share) for share in (0.2, 0.7, 0.9)] == [10, 40, None]


def test_with_one_reading_each_turnbull_is_isotonic_regression():
    days = np.arange(1, 21) * 10
    has_it = np.random.default_rng(2).random(20) < days / 200
    fitted = Turnbull(np.where(has_it, -NEVER, days * DAY), np.where(has_it, days * DAY, NEVER))
    assert fitted.share_by(days) == pytest.approx(optimize.isotonic_regression(has_it).x, abs=1e-3)
