"""How each sector stood at given moments."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from math import isnan
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from classifier.catalogue import CONCERNS, FINDINGS, MARKERS
from documents.errors import InputError
from documents.messages import Message
from monitor.history.spans import Lens
from monitor.history.timeline import Standing
from monitor.runtime.clock import RIYADH
from monitor.settings import Settings
from monitor.settings.sectors import ALL, bare_name
from monitor.store import Store
from monitor.trends.intervals import Interval, score_interval, share_interval, vague_interval
from monitor.trends.observations import MEASURES, Floats, Integers, Moment, Observations, observe
from monitor.trends.periods import By, Period, end_of_month, periods

Unit = Literal["site", "organisation"]
Point = dict[str, Any]
_SHARES = (  # where a point holds the shares of some items, and their intervals
    (FINDINGS, "adoption", "intervals"),
    (MARKERS, "markers", "marker_intervals"),
    (CONCERNS, "concerns", "concern_intervals"),
)


@dataclass(frozen=True)
class Scope:
    sector: str | None = None  # one sector, or `all`. None gives each, and `all`
    unit: Unit = "site"
    panel: bool = False  # only sites that were read at every moment
    lens: Lens = Lens()  # noqa: RUF009 (a tuple)


def trends(
    store: Store, by: By, first: date | None, last: date | None, scope: Scope
) -> list[Point]:
    with store.reading() as connection:
        seen = observe(connection, store.settings, scope.lens)
    span = observed_periods(seen, by, first, last, store.clock.now())
    return points(seen, store.settings, {period.label: period.end for period in span}, scope)


def observed_periods(
    seen: Observations, by: By, first: date | None, last: date | None, now: datetime
) -> list[Period]:
    """From the first observation until now, unless `first` or `last` says otherwise."""
    if first and last and first > last:
        raise InputError(
            Message(
                "the first month, {first}, is after the last, {last}",
                first=f"{first:%Y-%m}",
                last=f"{last:%Y-%m}",
            )
        )
    if not (first or seen.first_observed):
        return []
    first = first or (seen.first_observed or now).astimezone(RIYADH).date()
    until = min(now, end_of_month(last)) if last else now
    return periods(by, first, until.astimezone(RIYADH).date(), until)


def points(
    seen: Observations, settings: Settings, moments: dict[str, datetime], scope: Scope
) -> list[Point]:
    """A point for each labelled moment and sector."""
    standings = {label: seen.at(moment) for label, moment in moments.items()}
    kept = in_panel(seen, standings.values() if scope.panel else ())
    units = organisations(seen) if scope.unit == "organisation" else None
    groups = dict(_groups(seen, settings, scope.sector))
    return [
        {"period": label, "sector": sector}
        | _point(
            *_totals(seen, moment, members[(kept & moment.listed)[members]], units),
            seen.rules.interval_digits,
        )
        for label, moment in standings.items()
        for sector, members in groups.items()
    ]


def why_unread(points: Iterable[Point], settings: Settings) -> Message | None:
    """An explanation, if most of the sites that were observed are missing from some point."""
    if not any(2 * point["unread"] > point["sites"] - point["not_observed"] for point in points):
        return None
    return Message(
        "At some points most sites count as not read lately. A reading stands for "
        "history.unread_after_days ({days}), so sparse copies leave gaps wherever the wording "
        "changed between them. Import more copies, or raise that setting.",
        days=settings.history.unread_after_days,
    )


def share_of(point: Point, key: str) -> tuple[float | None, Interval | None]:
    """Of any item. None if it was not assessed."""
    shares, intervals = next(names for keys, *names in _SHARES if key in keys)
    return point[shares][key], point[intervals][key]


def in_panel(seen: Observations, moments: Iterable[Moment]) -> NDArray[np.bool_]:
    """Which sites were read at every one of the moments."""
    kept = np.ones(len(seen.sites), bool)
    for moment in moments:
        kept &= moment.listed & (moment.standing < Standing.UNREAD)
    return kept


def in_sector(seen: Observations, sector: str | None) -> NDArray[np.bool_]:
    return np.array([sector in (None, ALL, site.sector) for site in seen.sites], bool)


def _groups(
    seen: Observations, settings: Settings, only: str | None
) -> Iterator[tuple[str, Integers]]:
    of_site = np.array([site.sector for site in seen.sites], str)
    if only in (None, ALL):
        yield ALL, np.arange(len(of_site))
    for sector in dict.fromkeys([*settings.sectors, *map(str, np.unique(of_site))]):
        members = np.flatnonzero(of_site == sector)
        if sector == only or (only is None and len(members)):
            yield sector, members


def organisations(seen: Observations) -> Integers:
    """Each site's organisation, as a number. A site without one is its own."""
    numbers: dict[object, int] = {}
    names = (bare_name(site.organisation or "") or site.id for site in seen.sites)
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)


def _totals(
    seen: Observations, moment: Moment, members: Integers, units: Integers | None
) -> tuple[Sequence[int], Floats]:
    """The count in each standing, and the sum of each measure over the assessed.

    An organisation stands as its best-known site does, and its assessed sites share one vote.
    """
    standing = moment.standing[members]
    assessed = members[standing == Standing.ASSESSED]
    votes = np.ones(len(assessed))
    if units is not None:
        best = np.full(len(units), len(Standing))
        np.minimum.at(best, units[members], standing)
        standing = best[best < len(Standing)]
        votes = 1 / np.bincount(units[assessed])[units[assessed]]
    counts = np.bincount(standing, minlength=len(Standing)).tolist()
    # Not `@`: its threads take ten times as long as the sum when the cores are busy.
    return counts, np.einsum("i,ij", votes, seen.measures.take(moment.span[assessed], axis=0))


def _point(counts: Sequence[int], sums: Floats, places: int) -> Point:
    assessed, not_arabic, no_policy, unread, not_observed = counts
    read = assessed + not_arabic + no_policy
    mean = dict(zip(MEASURES, (sums / max(assessed, 1)).tolist(), strict=True))

    def rounded(measure: str, digits: int) -> float | None:
        return round(mean[measure], digits) if assessed and not isnan(mean[measure]) else None

    def interval(measure: str) -> Interval | None:
        return (
            None if rounded(measure, 0) is None else share_interval(mean[measure], assessed, places)
        )

    return {
        "sites": sum(counts),
        "assessed": assessed,
        "not_arabic": not_arabic,
        "no_policy": no_policy,
        "unread": unread,
        "not_observed": not_observed,
        "has_policy": round((read - no_policy) / read, 6) if read else None,
        "has_policy_interval": share_interval((read - no_policy) / read, read, places)
        if read
        else None,
        "mean_score": rounded("score", 1),
        "mean_score_interval": score_interval(mean["score"], mean["score_squared"], assessed),
        "mean_article_12": rounded("article_12", 2),
        **{shares: {key: rounded(key, 6) for key in keys} for keys, shares, _ in _SHARES},
        **{name: {key: interval(key) for key in keys} for keys, _, name in _SHARES},
        "any_concern": rounded("any_concern", 6),
        "any_concern_interval": interval("any_concern"),
        "vague_share": (
            round(mean["vague_clauses"] / mean["data_clauses"], 6) if mean["data_clauses"] else None
        ),
        "vague_share_interval": vague_interval(mean, assessed, places),
        "mean_words": rounded("words", 0),
        "mean_confidence": rounded("confidence", 4),
        "unknown_words": rounded("unknown_words", 4),
    }
