"""The sites and their spans, held in memory. After a write only the sites it touched are reread."""

import threading
from collections import OrderedDict, namedtuple
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from sqlalchemy import Connection, Row, func, select

from db import tables as t
from monitor.history.side_documents import IS_REGRESSED
from monitor.history.spans import Lens
from monitor.history.texts import assessed_keys
from monitor.history.views import IS_SITE, select_any_status
from monitor.store import Store
from monitor.trends.observations import (
    Floats,
    Observations,
    load_spans,
    observations_of,
)

T = TypeVar("T")
Site = Row[Any]  # of `SITE`
SITE_OR_SIDE = select_any_status().add_columns(*t.versions.c["document", "needs_review"])
SITE = SITE_OR_SIDE.where(IS_SITE)
_REGRESSED_SIDE = SITE_OR_SIDE.where(~IS_SITE, IS_REGRESSED)
# Several times quicker than a row at giving a field by name, which filters do for every site.
_AS_TUPLE = namedtuple("Site", SITE.selected_columns.keys())  # type: ignore[misc]
_REVISION = t.visits.c.revision
_REVISIONS = select(t.visits.c.site_id, _REVISION)
MOST_REREAD_BY_ID = 3000
_MOST_KEPT = 32


@dataclass
class CachedSites:
    """The store at one time, and what has been worked out from it."""

    store: Store
    stamp: tuple[int, int]
    revisions: dict[int, int]
    sites: dict[int, Site]  # in the order of their ids
    sides: dict[int, Site]  # the further documents that have an open regression
    spans: Floats
    assessed: frozenset[str]  # the keys that the history's model answers
    _kept: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @cached_property
    def regressed(self) -> dict[int, list[Site]]:
        """For each site with an open regression, its documents that have one. The main is first."""
        found = {site.id: [site] for site in self.sites.values() if site.regressions}
        for _, side in sorted(self.sides.items()):
            found.setdefault(side.side_of, []).append(side)
        return found

    def seen(self, lens: Lens = Lens()) -> Observations:  # noqa: B008 (a tuple)
        def observe() -> Observations:
            sites = list(self.sites.values())
            return observations_of(sites, self.spans, self.assessed, self.store.settings, lens)

        return self.once(lens, observe)

    def once(self, key: Hashable, work: Callable[[], T], wait: bool = True) -> T:
        """Without `wait`, other requests go on while the work is done, and may repeat it."""
        if not wait and key not in self._kept:
            done = work()
            return self.once(key, lambda: done)
        with self._lock:
            result: T = self._kept.pop(key) if key in self._kept else work()
            self._kept[key] = result
            if len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
            return result


class SiteCache:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._cached: CachedSites | None = None

    def now(self) -> CachedSites:
        """Never stale, whichever process wrote."""
        with self._lock, self._store.reading() as connection:
            count, total = connection.execute(select(func.count(), func.sum(_REVISION))).one()
            if self._cached is None or self._cached.stamp != (count, total):
                self._cached = self._read(connection, (count, total), self._cached)
            return self._cached

    def _read(
        self, connection: Connection, stamp: tuple[int, int], old: CachedSites | None
    ) -> CachedSites:
        revisions: dict[int, int] = dict(connection.execute(_REVISIONS).all())
        known = old.revisions if old else {}
        changed = written_to(known, revisions)
        if old is None or len(changed) > MOST_REREAD_BY_ID or len(revisions) < len(known):
            sites, sides = (_by_id(connection.execute(each)) for each in (SITE, _REGRESSED_SIDE))
            spans = load_spans(connection)
        else:
            sites = old.sites | _by_id(connection.execute(SITE.where(t.sites.c.id.in_(changed))))
            sides = {side_id: old.sides[side_id] for side_id in old.sides.keys() - changed}
            sides |= _by_id(connection.execute(_REGRESSED_SIDE.where(t.sites.c.id.in_(changed))))
            unchanged = old.spans[~np.isin(old.spans[:, 0].astype(np.int64), changed)]
            spans = np.vstack([unchanged, load_spans(connection, t.spans.c.site_id.in_(changed))])
        in_order = {site_id: sites[site_id] for site_id in sorted(sites)}
        assessed = assessed_keys(connection)
        return CachedSites(self._store, stamp, revisions, in_order, sides, spans, assessed)


def written_to(old: Mapping[int, int], new: Mapping[int, int]) -> list[int]:
    """The ids whose revisions differ."""
    return [] if old is new else list({site_id for site_id, _ in old.items() ^ new.items()})


def _by_id(rows: Iterable[Site]) -> dict[int, Site]:
    return {row.id: cast(Site, _AS_TUPLE._make(row)) for row in rows}
