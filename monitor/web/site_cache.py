"""The sites and their spans, held in memory. After a write only the sites it touched are reread."""

import threading
from collections import OrderedDict, namedtuple
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import numpy as np
from sqlalchemy import Connection, Row, func, select

from db import tables as t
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
# Several times quicker than a row at giving a field by name, which filters do for every site.
_AS_TUPLE = namedtuple("Site", SITE.selected_columns.keys())  # type: ignore[misc]
_REVISION = t.visits.c.revision
_REVISIONS = select(t.visits.c.site_id, _REVISION)
_MOST_REREAD_BY_ID = 3000
_MOST_KEPT = 32


@dataclass
class CachedSites:
    """The store at one time, and what has been worked out from it."""

    store: Store
    stamp: tuple[int, int]
    revisions: dict[int, int]
    sites: dict[int, Site]  # in the order of their ids
    spans: Floats
    assessed: frozenset[str]  # the keys that the history's model answers
    _kept: OrderedDict[Hashable, Any] = field(default_factory=OrderedDict)
    _lock: threading.RLock = field(default_factory=threading.RLock)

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
        changed = list({site_id for site_id, _ in revisions.items() ^ known.items()})
        if old is None or len(changed) > _MOST_REREAD_BY_ID or len(revisions) < len(known):
            sites = _by_id(connection.execute(SITE))
            spans = load_spans(connection)
        else:
            reread = connection.execute(SITE.where(t.sites.c.id.in_(changed)))
            sites = old.sites | _by_id(reread)
            unchanged = old.spans[~np.isin(old.spans[:, 0].astype(np.int64), changed)]
            spans = np.vstack([unchanged, load_spans(connection, t.spans.c.site_id.in_(changed))])
        in_order = {site_id: sites[site_id] for site_id in sorted(sites)}
        return CachedSites(
            self._store, stamp, revisions, in_order, spans, assessed_keys(connection)
        )


def _by_id(rows: Iterable[Site]) -> dict[int, Site]:
    return {row.id: cast(Site, _AS_TUPLE._make(row)) for row in rows}
