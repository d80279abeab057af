"""Checks that someone asked for on the dashboard. No request waits for them."""

import logging
import threading
from collections.abc import Collection

from db import tables as t
from monitor.store import Store

_LOG = logging.getLogger(__name__)


class RequestedChecks:
    """They run one pass at a time, after any pass under way."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._waiting: set[int] = set()
        self._running: set[int] = set()
        self.thread: threading.Thread | None = None
        self.fault = ""  # what stopped the last pass, if anything did

    @property
    def pending(self) -> set[int]:
        with self._lock:
            return self._waiting | self._running

    def ask_for(self, site_ids: Collection[int]) -> None:
        with self._lock:
            idle = not (self._waiting or self._running)
            self._waiting.update(site_ids)
            if idle and site_ids:
                self.thread = threading.Thread(target=self._work, name="checks", daemon=True)
                self.thread.start()

    def _work(self) -> None:
        while site_ids := self._take():
            try:
                self._check(site_ids)
                self.fault = ""
            except Exception as fault:
                _LOG.exception("The check that was asked for stopped")
                self.fault = str(getattr(fault, "orig", fault))

    def _take(self) -> list[int]:
        with self._lock:
            self._running, self._waiting = self._waiting, set()
            return sorted(self._running)

    def _check(self, site_ids: list[int]) -> None:
        from monitor.pipeline.passes import run_pass

        run_pass(self._store, [t.sites.c.id.in_(site_ids)])


class RequestedInspections(RequestedChecks):
    def _check(self, site_ids: list[int]) -> None:
        from monitor.pipeline.inspecting import inspect_sites

        inspect_sites(self._store, [t.sites.c.id.in_(site_ids)])
