"""Intervals and tests that allow for sites which move together.

Every variance is statsmodels' jackknife over clusters, which unequal clusters do not fool.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from monitor.trends.intervals import Interval
from monitor.trends.observations import Floats, Integers

Row = dict[str, Any]
FEWEST_CLUSTERS = 5
_MOST_GROUPS = 200  # each costs a pass over the data, so more clusters are left out in groups


class Estimate(NamedTuple):
    value: float
    error: float  # the standard error
    freedom: float

    def interval(
        self, lowest: float = -np.inf, highest: float = np.inf, alpha: float = 0.05
    ) -> Interval:
        from scipy.special import stdtrit

        reach = stdtrit(self.freedom, 1 - alpha / 2) * self.error
        low, high = np.clip([self.value - reach, self.value + reach], lowest, highest).tolist()
        return low, high

    @property
    def p(self) -> float:
        from scipy.special import stdtr

        return float(2 * stdtr(self.freedom, -abs(self.value) / self.error))


def count_of(clusters: Integers) -> int:
    return int(np.count_nonzero(np.bincount(clusters)))


def effective_clusters(clusters: Integers, weights: Floats | None = None) -> float:
    """Kish's count: a few large clusters tell less than as many equal ones."""
    sizes = np.bincount(clusters, weights)
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def freedom_of(clusters: Integers, weights: Floats | None = None) -> float:
    return max(effective_clusters(clusters, weights) - 1, 1)


def mean_of(values: Floats, clusters: Integers) -> Estimate:
    """On the clusters' own means, HC3 is the jackknife over clusters."""
    from statsmodels.regression.linear_model import WLS

    sizes = np.bincount(clusters)
    means = np.bincount(clusters, values)[sizes > 0] / sizes[sizes > 0]
    fit = WLS(means, np.ones(len(means)), sizes[sizes > 0], hasconst=True).fit()
    variance = fit.cov_HC3[0, 0] * (len(means) - 1) / len(means)
    return Estimate(float(fit.params[0]), float(np.sqrt(variance)), freedom_of(clusters))


def with_gain_and_loss(
    steps: Floats, clusters: Integers, first_unused: int
) -> tuple[Floats, Integers]:
    """Bonett and Price's two added pairs, without which few changes give too narrow an interval."""
    usual = np.sqrt(np.mean(steps[steps != 0] ** 2)) if steps.any() else 100
    return np.append(steps, [usual, -usual]), np.append(clusters, [first_unused, first_unused + 1])


class Rows(NamedTuple):
    """What a regression is fitted to."""

    values: Floats
    design: Floats
    groups: Integers  # those that the jackknife leaves out in turn


def groups_of(clusters: Integers) -> Integers:
    return np.asarray((np.cumsum(np.bincount(clusters) > 0) - 1)[clusters] % _MOST_GROUPS)


def condensed(rows: Rows) -> Rows:
    """A few rows for each group, with the same sums of products, and so the same estimates."""
    sizes, axes = np.linalg.eigh(_products([*rows.design.T, rows.values], rows.groups))
    is_needed = sizes > 1e-13 * sizes[:, -1:]
    is_needed[:, -1] = np.bincount(rows.groups) > 0  # a group counts, even if it is all zeros
    few = (axes * np.sqrt(sizes.clip(0))[:, None]).transpose(0, 2, 1)[is_needed]
    return Rows(few[:, -1], few[:, :-1], np.nonzero(is_needed)[0])


def _products(columns: Sequence[Floats], groups: Integers) -> Floats:
    """For each group, the sum of each column times each other."""
    sums = np.empty((groups.max() + 1, len(columns), len(columns)))
    for (i, one), (j, other) in combinations_with_replacement(enumerate(columns), 2):
        sums[:, i, j] = sums[:, j, i] = np.bincount(groups, one * other)
    return sums


def _can_spare_any_group(rows: Rows) -> bool:
    """With room for rounding, which statsmodels' own test does not leave."""
    own = _products(list(rows.design.T), rows.groups)
    whole = own.sum(axis=0)
    return bool(np.linalg.eigvalsh(whole - own).min() > 1e-12 * whole.trace())


def contrasts_of(rows: Rows, contrasts: Floats) -> list[tuple[float, float]]:
    """Each contrast's value and standard error. None at all, if one cluster alone decides any."""
    from statsmodels.regression.linear_model import OLS
    from statsmodels.stats.sandwich_covariance import cov_cluster

    if not _can_spare_any_group(rows):
        return []
    fit = OLS(rows.values, rows.design, hasconst=False).fit()
    covariance = cov_cluster(fit, rows.groups, crv_type="cluster-crv3")
    errors = np.sqrt(np.diag(contrasts @ covariance @ contrasts.T))
    return list(zip((contrasts @ fit.params).tolist(), errors.tolist(), strict=True))


def interval_of_share(values: Floats, clusters: Integers, alpha: float = 0.05) -> Interval:
    """Wilson's, on Korn and Graubard's effective number of sites. From 0 to 100."""
    from scipy.special import ndtri, stdtrit
    from statsmodels.stats.proportion import proportion_confint

    mean = mean_of(values, clusters)
    share = min(max(mean.value, 0), 100)
    if (spread := share * (100 - share)) > 1e-3 and values.var() > 1e-6:
        jackknifed = mean.error * stdtrit(mean.freedom, alpha / 2) / ndtri(alpha / 2)
        # A large cluster that happens to lack a rare item hides its weight from the jackknife.
        expected = values.var() / len(values) * _design_effect(values, clusters)
        count = min(spread / max(jackknifed**2, expected), len(values))
    else:  # all sites agree, so nothing shows how alike a cluster's are
        count = effective_clusters(clusters)
    low, high = proportion_confint(share / 100 * count, count, alpha, "wilson")
    return 100 * float(low), 100 * float(high)


def _design_effect(values: Floats, clusters: Integers) -> float:
    """Kish's, were the sites of every cluster as alike as they are on average."""
    freedom = len(values) - count_of(clusters)
    within = (less_group_means(values, clusters) ** 2).sum() / max(freedom, 1)
    likeness = max(1 - within / values.var(ddof=1), 0)
    return float(1 + (len(values) / effective_clusters(clusters) - 1) * likeness)


def less_group_means(values: Floats, groups: Integers) -> Floats:
    return np.asarray(values - (np.bincount(groups, values) / np.bincount(groups).clip(1))[groups])


def with_holm(rows: Sequence[Row]) -> list[Row]:
    """Adds `p_adjusted`: the chance of any false finding among the rows stays within it."""
    from statsmodels.stats.multitest import multipletests

    tested = [row["p"] for row in rows if row["p"] is not None]
    adjusted = iter(multipletests(tested, method="holm")[1].tolist() if tested else ())
    return [row | {"p_adjusted": None if row["p"] is None else next(adjusted)} for row in rows]
