"""A Wayback search that runs beside the dashboard. One that is cut short resumes like any other."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from documents.errors import InputError
from documents.messages import Message
from monitor.backfill.client import Watcher
from monitor.backfill.totals import Totals
from monitor.runtime.progress import Progress

_STOPPING_SECONDS = 5


class BackgroundSearch:
    def __init__(self, search: Callable[[Progress, Watcher], Totals]) -> None:
        self.done = self.sites = 0
        self._watcher = Watcher()
        self.totals = Totals(faults=[Message("Something failed; the server's log says what")])
        self._thread = threading.Thread(target=self._run, args=[search], daemon=True)
        self._thread.start()

    @property
    def status(self) -> dict[str, Any]:
        running = self._thread.is_alive()
        totals = None if running else vars(self.totals)
        counts = {"running": running, "done": self.done, "sites": self.sites, "totals": totals}
        return counts | {"hold_up": self._watcher.hold_up if running else None}

    def stop(self) -> None:
        self._watcher.stop()
        self.wait(_STOPPING_SECONDS)

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self, search: Callable[[Progress, Watcher], Totals]) -> None:
        try:
            self.totals = search(lambda _: nullcontext(self._report), self._watcher)
        except InputError as error:
            self.totals = Totals(faults=[error.message])

    def _report(self, done: int, sites: int) -> None:
        self.done, self.sites = done, sites
