"""An interrupted time series: did the level jump, or the slope bend, at a date?

A site keeps its state for months, so the list's monthly mean wanders like a random walk, and a
regression on that mean finds effects that are not there. This one is on the sites' own readings,
at the times when they were made. Each site has its own level, and errors are clustered.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

import numpy as np

from documents.messages import Message
from monitor.history.spans import OriginFilter
from monitor.research.analyses.inference import (
    Estimate,
    Row,
    Rows,
    condensed,
    contrasts_of,
    count_of,
    freedom_of,
    groups_of,
    less_group_means,
    with_holm,
)
from monitor.research.analyses.outcomes import outcome
from monitor.research.analyses.study import Study
from monitor.settings.sectors import ALL
from monitor.trends.observations import Floats, Integers, Mask, Observations

SHOWS = Message(
    "This shows whether the same sites left their earlier straight-line trend at the date, by a "
    "jump or a new slope. It does not show the cause: anything else that reached many sites then, "
    "or a trend that was already curving, would look the same."
)
MONTH = timedelta(days=365.25 / 12)
FEWEST_MOVED = 10  # clusters in which the outcome changed; with fewer, the variance is a guess
_EFFECTS = ("level", "slope")
_APART = ("level_against_others", "slope_against_others")
_CHANGES = np.eye(3)[1:]  # of the terms: trend, jump, bend


@dataclass(frozen=True)
class Panel:
    """An entry for each reading."""

    site: Integers
    cluster: Integers
    months: Floats  # since the date
    value: Floats

    def within_sites(self, column: Floats) -> Floats:
        return less_group_means(column, self.site)

    @cached_property
    def rows(self) -> Rows:
        """Less each site's own level."""
        design = np.array([self.within_sites(term) for term in _terms(self.months).T]).T
        return Rows(self.within_sites(self.value), design, groups_of(self.cluster))


class _Tally(NamedTuple):
    """An entry for each site of a panel."""

    cluster: Integers
    readings: Integers
    moved: Mask

    def only(self, kept: Mask) -> "_Tally":
        return _Tally(self.cluster[kept], self.readings[kept], self.moved[kept])


def panel_of(
    study: Study, key: str, when: datetime, months: int, chosen: Mask, origin: OriginFilter = "all"
) -> Panel:
    """The sites that were read on both sides of the date."""
    span, read_at = study.readings(when - months * MONTH, when + months * MONTH, origin)
    since = (read_at - when.timestamp()) / MONTH.total_seconds()
    comparable = _of_the_era_at_the_date(study.seen, span, since < 0)
    span, site, since = span[comparable], study.seen.site[span[comparable]], since[comparable]
    earlier, every = (np.bincount(each, minlength=len(chosen)) for each in (site[since < 0], site))
    kept = (chosen & (earlier > 0) & (earlier < every))[site]
    values = outcome(study.seen, key, span[kept])
    return Panel(site[kept], study.clusters[site[kept]], since[kept], values)


def _of_the_era_at_the_date(seen: Observations, span: Integers, is_earlier: Mask) -> Mask:
    """A new pin, address or way of reading would look like a jump."""
    site, era, then = seen.site[span], seen.of("era")[span], np.zeros(len(seen.sites))
    np.maximum.at(then, site[is_earlier], era[is_earlier])
    return np.asarray(era == then[site])


def effects(panel: Panel, sectors: dict[str, Mask], whole: str = ALL) -> list[Row]:
    """Overall, then for each sector: its own, and how far it differs from the other sectors'."""
    sites, tally = _tally(panel)
    overall = _rows(whole, _EFFECTS, contrasts_of(condensed(panel.rows), _CHANGES), tally)
    by_sector, (parts, part_is_of) = [], _by_sector(panel, list(sectors.values()))
    for number, (name, members) in enumerate(sectors.items(), 1):
        if (inside := members[sites]).any():
            own, others = tally.only(inside), tally.only(~inside)
            by_sector += _rows(name, _EFFECTS, _alone(panel, members), own)
            by_sector += _rows(name, _APART, _apart(parts, part_is_of == number), own, others)
    return with_holm(overall) + with_holm(by_sector)


def _tally(panel: Panel) -> tuple[Integers, _Tally]:
    readings, moved = (np.bincount(panel.site, w) for w in (None, abs(panel.rows.values) > 1e-6))
    sites, cluster = np.flatnonzero(readings), np.zeros(len(readings), np.int64)
    cluster[panel.site] = panel.cluster
    return sites, _Tally(cluster[sites], readings[sites], moved[sites] > 0)


def _by_sector(panel: Panel, sectors: list[Mask]) -> tuple[Rows, Integers]:
    """Few rows that stand for the readings, and each one's sector: from 1, or 0 if it has none."""
    sector = np.select(sectors, range(1, len(sectors) + 1))[panel.site] if sectors else 0
    parts = condensed(panel.rows._replace(groups=panel.rows.groups * (len(sectors) + 1) + sector))
    groups, its_sector = np.divmod(parts.groups, len(sectors) + 1)
    return parts._replace(groups=groups), its_sector


def _alone(panel: Panel, members: Mask) -> list[tuple[float, float]]:
    own = np.flatnonzero(members[panel.site])
    rows = Rows(panel.rows.values[own], panel.rows.design[own], groups_of(panel.cluster[own]))
    return contrasts_of(condensed(rows), _CHANGES)


def _apart(rows: Rows, inside: Mask) -> list[tuple[float, float]]:
    design = np.hstack([rows.design, rows.design * inside[:, None]])
    return contrasts_of(condensed(rows._replace(design=design)), np.eye(6)[4:])


def _rows(
    sector: str, names: tuple[str, ...], fitted: list[tuple[float, float]], *sides: _Tally
) -> list[Row]:
    counts = {"sites": len(sides[0].cluster), "clusters": count_of(sides[0].cluster)}
    rows: list[Row] = [
        {"sector": sector, "effect": name} | counts | dict.fromkeys(("change", "interval", "p"))
        for name in names
    ]
    for row, (value, error) in zip(rows, fitted, strict=False):
        row["change"] = value
        if min(count_of(side.cluster[side.moved]) for side in sides) >= FEWEST_MOVED:
            freedom = min(freedom_of(side.cluster, side.readings.astype(float)) for side in sides)
            estimate = Estimate(value, error, freedom)
            row |= {"interval": estimate.interval(), "p": estimate.p}
    return rows


def curve(panel: Panel, when: datetime) -> list[Row]:
    """Each month's readings, evened for which sites were read in it, beside the two trends."""
    from scipy.linalg import lstsq

    few = condensed(panel.rows)
    slopes = lstsq(few.design, few.values)[0]
    trend = np.einsum("ij,j", _terms(panel.months), slopes)
    level = (left := panel.value - trend).mean()
    evened, month, rows = trend + panel.within_sites(left) + level, np.floor(panel.months), []
    for middle in np.arange(month.min(), month.max() + 1) + 0.5:
        read = evened[month == middle - 0.5]
        rows.append(
            {
                "day": (when + middle * MONTH).date(),
                "readings": len(read),
                "observed": float(read.mean()) if len(read) else None,
                "fitted": float(level + _terms(np.array([middle]))[0] @ slopes),
                "earlier_trend": float(level + middle * slopes[0]),
            }
        )
    return rows


def _terms(months: Floats) -> Floats:
    return np.array([months, months >= 0, np.maximum(months, 0)]).T
