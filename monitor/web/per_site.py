"""Something about every site that is too slow to read for one request."""

import threading
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, Connection, select, true

from db import tables as t
from monitor.history.side_documents import OWNER, with_their_documents
from monitor.web.site_cache import MOST_REREAD_BY_ID, CachedSites, written_to

T = TypeVar("T")


class PerSite(Generic[T]):
    """It is read again for the sites that were written to, each with all its documents."""

    def __init__(self, load: Callable[[Connection, ColumnElement[bool]], Mapping[int, T]]) -> None:
        """`load` answers by id, for the rows that meet a condition on the `sites` table."""
        self._load = load
        self._lock = threading.Lock()
        self._revisions: Mapping[int, int] | None = None  # a freeze has none, and is read once
        self._values: Mapping[int, T] = {}

    def now(self, cached: CachedSites) -> Mapping[int, T]:
        """Never older than `cached`. Ask for it before opening a connection."""
        with self._lock:
            changed = written_to(self._revisions or {}, cached.revisions)
            if changed or self._revisions is None:
                with cached.store.reading() as connection:
                    self._values = self._read(connection, changed)
            self._revisions = cached.revisions
            return self._values

    def _read(self, connection: Connection, changed: list[int]) -> Mapping[int, T]:
        if self._revisions is None or len(changed) > MOST_REREAD_BY_ID:
            return dict(self._load(connection, true()))
        owners = connection.scalars(select(OWNER).where(t.sites.c.id.in_(changed))).all()
        related = connection.scalars(select(t.sites.c.id).where(with_their_documents(owners))).all()
        values = dict(self._values)
        for site_id in (*changed, *related):
            values.pop(site_id, None)
        return values | dict(self._load(connection, t.sites.c.id.in_(related)))
