"""What the analyses know of the sites: their spans, which move together, and when each was read."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Literal

import numpy as np
from sqlalchemy import true

from db import tables as t
from monitor.history.spans import OriginFilter
from monitor.history.timeline import Standing
from monitor.research.analyses.reading_times import (
    ReadingTimes,
    last_in_each_month,
    load_reading_times,
)
from monitor.research.families import Families, template_families
from monitor.store import Store
from monitor.trends.adoption import organisations
from monitor.trends.observations import Integers, Observations

Ties = Literal["both", "organisation", "template", "none"]


class Study:
    def __init__(self, store: Store, seen: Observations, ties: Ties = "both") -> None:
        self.store = store
        self.seen = seen
        self.ties = ties

    @cached_property
    def families(self) -> Families:
        with self.store.reading() as connection:
            return template_families(connection)

    @cached_property
    def family(self) -> Integers:
        """For each span, its template family, or 0."""
        ids = np.array([site.id for site in self.seen.sites], np.int64)
        versions = zip(ids[self.seen.site].tolist(), self.seen.version.tolist(), strict=True)
        return np.array([self.families.get(version, 0) for version in versions], np.int64)

    @cached_property
    def clusters(self) -> Integers:
        return self.tied_by(self.ties)

    def tied_by(self, ties: Ties) -> Integers:
        """For each site, a number that it shares with all that it is tied to, even indirectly."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        count = len(self.seen.sites)
        sites = np.arange(count)
        owner = organisations(self.seen) if ties in ("both", "organisation") else sites
        family = self._latest_family() if ties in ("both", "template") else 0 * sites
        # A graph of the sites, then the organisations, then the families.
        links = np.append(count + owner, np.where(family > 0, 2 * count + family, sites))
        size = 2 * count + family.max(initial=0) + 1
        graph = coo_array((np.ones(2 * count), (np.tile(sites, 2), links)), (size, size))
        return np.asarray(connected_components(graph, directed=False)[1][:count], np.int64)

    def _latest_family(self) -> Integers:
        spans = self.seen.ordered(self.seen.standing == Standing.ASSESSED)
        latest = spans[np.diff(self.seen.site[spans], append=-1) != 0]
        family = np.zeros(len(self.seen.sites), np.int64)
        family[self.seen.site[latest]] = self.family[latest]
        return family

    def readings(
        self, first: datetime, last: datetime, origin: OriginFilter
    ) -> tuple[Integers, Integers]:
        """The span and the time of each site's last reading in each month."""
        seen, (site, when) = self.seen, self._checks(first, last, origin)
        spans, era = seen.in_order, 2**34  # more seconds than any date has
        place = np.searchsorted((seen.site * era + seen.starts)[spans], site * era + when, "right")
        span = spans[place - 1]
        within = (
            (seen.site[span] == site) & (seen.starts[span] <= when) & (when <= seen.last_read[span])
        )
        kept = within & (seen.standing[span] == Standing.ASSESSED)
        return span[kept], when[kept]

    def _checks(
        self, first: datetime, last: datetime, origin: OriginFilter
    ) -> tuple[Integers, Integers]:
        times, sites = self._reading_times(first, last), enumerate(self.seen.sites)
        by_place = {place: times[site.id] for place, site in sites if site.id in times}
        return last_in_each_month(by_place, first, last, origin)

    def _reading_times(self, first: datetime, last: datetime) -> Mapping[int, ReadingTimes]:
        """At least those from `first` to `last`."""
        with self.store.reading() as connection:
            return load_reading_times(connection, true(), t.checks.c.at.between(first, last))
