"""An interrupted time series: did the level jump, or the slope bend, at a date?

A site keeps its state for months, so the list's monthly mean wanders like a random walk, and a
regression on that mean finds effects that are not there. This one is on the sites' own readings,
at the times when they were made. Each site has its own level, and errors are clustered.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from documents.messages import Message
from monitor.history.spans import OriginFilter
from monitor.research.analyses.inference import (
    Estimate,
    Row,
    contrasts_of,
    count_of,
    freedom_of,
    less_group_means,
    with_holm,
)
from monitor.research.analyses.outcomes import outcome
from monitor.research.analyses.study import Study
from monitor.settings.sectors import ALL
from monitor.trends.observations import Floats, Integers, Mask

SHOWS = Message(
    "This shows whether the same sites left their earlier straight-line trend at the date, by a "
    "jump or a new slope. It does not show the cause: anything else that reached many sites then, "
    "or a trend that was already curving, would look the same."
)
MONTH = timedelta(days=365.25 / 12)
FEWEST_MOVED = 10  # clusters in which the outcome changed; with fewer, the variance is a guess
_EFFECTS = ("level", "slope")
_CHANGES = np.eye(3)[1:]  # of the terms: trend, jump, bend


class Panel(NamedTuple):
    """An entry for each reading."""

    site: Integers
    cluster: Integers
    months: Floats  # since the date
    value: Floats

    def only(self, kept: Mask) -> "Panel":
        return Panel(self.site[kept], self.cluster[kept], self.months[kept], self.value[kept])

    @property
    def terms(self) -> Floats:
        return _terms(self.months)

    def within_sites(self, column: Floats) -> Floats:
        return less_group_means(column, self.site)

    @property
    def design(self) -> Floats:
        return np.column_stack([self.within_sites(term) for term in self.terms.T])

    @property
    def moved(self) -> int:
        return count_of(self.cluster[np.abs(self.within_sites(self.value)) > 1e-6])


def panel_of(
    study: Study, key: str, when: datetime, months: int, chosen: Mask, origin: OriginFilter = "all"
) -> Panel:
    """The sites that were read on both sides of the date."""
    span, read_at = study.readings(when - months * MONTH, when + months * MONTH, origin)
    site, since = study.seen.site[span], (read_at - when.timestamp()) / MONTH.total_seconds()
    panel = Panel(site, study.clusters[site], since, outcome(study.seen, key)[span])
    return panel.only(
        chosen[site] & np.isin(site, site[since < 0]) & np.isin(site, site[since >= 0])
    )


def effects(panel: Panel, sectors: dict[str, Mask], whole: str = ALL) -> list[Row]:
    """Overall, then for each sector: its own, and how far it differs from the other sectors'."""
    overall = _rows(whole, _EFFECTS, _fit(panel, panel.design, _CHANGES), panel)
    by_sector = [row for name, sites in sectors.items() for row in _sector(panel, name, sites)]
    return with_holm(overall) + with_holm(by_sector)


def _sector(panel: Panel, name: str, sites: Mask) -> list[Row]:
    inside = sites[panel.site]
    own, others = panel.only(inside), panel.only(~inside)
    if not inside.any():
        return []
    design = panel.design
    apart = _fit(panel, np.hstack([design, design * inside[:, None]]), np.eye(6)[4:])
    return [
        *_rows(name, _EFFECTS, _fit(own, own.design, _CHANGES), own),
        *_rows(name, ("level_against_others", "slope_against_others"), apart, own, others),
    ]


def _fit(panel: Panel, design: Floats, contrasts: Floats) -> list[tuple[float, float]]:
    return contrasts_of(panel.within_sites(panel.value), design, panel.cluster, contrasts)


def _rows(
    sector: str, names: tuple[str, ...], fitted: list[tuple[float, float]], *sides: Panel
) -> list[Row]:
    counts = {"sites": count_of(sides[0].site), "clusters": count_of(sides[0].cluster)}
    rows: list[Row] = [
        {"sector": sector, "effect": name} | counts | dict.fromkeys(("change", "interval", "p"))
        for name in names
    ]
    for row, (value, error) in zip(rows, fitted, strict=False):
        row["change"] = value
        if min(side.moved for side in sides) >= FEWEST_MOVED:
            estimate = Estimate(value, error, min(freedom_of(side.cluster) for side in sides))
            row |= {"interval": estimate.interval(), "p": estimate.p}
    return rows


def curve(panel: Panel, when: datetime) -> list[Row]:
    """Each month's readings, evened for which sites were read in it, beside the two trends."""
    from scipy.linalg import lstsq

    slopes = lstsq(panel.design, panel.within_sites(panel.value))[0]
    left = panel.value - panel.terms @ slopes
    evened = panel.terms @ slopes + panel.within_sites(left) + left.mean()
    month, rows = np.floor(panel.months), []
    for middle in np.arange(month.min(), month.max() + 1) + 0.5:
        read = evened[month == middle - 0.5]
        rows.append(
            {
                "day": (when + middle * MONTH).date(),
                "readings": len(read),
                "observed": float(read.mean()) if len(read) else None,
                "fitted": float(left.mean() + _terms(np.array([middle]))[0] @ slopes),
                "earlier_trend": float(left.mean() + middle * slopes[0]),
            }
        )
    return rows


def _terms(months: Floats) -> Floats:
    return np.column_stack([months, months >= 0, np.maximum(months, 0)])
