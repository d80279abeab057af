"""Time every page, API route and download: `python -m benchmarks.dashboard FOLDER`.

FOLDER is given a store of 10,000 sites if it is new. A page is asked for three times: first, again,
and straight after a check has stored a new version, with nothing prepared in the background.
"""

import argparse
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from fastapi.testclient import TestClient

from benchmarks.dashboard_addresses import FILES, PAGES, routes_left_out
from benchmarks.large_store import ORIGINALS, build, open_store
from benchmarks.measuring import cpu_so_far
from benchmarks.postgres_copy import in_postgres
from benchmarks.worked_store import add_version, add_work
from monitor.store import Store
from monitor.web.app import create_app
from monitor.web.app_state import AppState
from monitor.web.warming import load_libraries

LIMIT_MS = 300
_WHEN = ("first", "again", "after a check")


class Time(NamedTuple):
    cpu: float  # milliseconds, with the database server's
    wall: float

    def __str__(self) -> str:
        return f"{self.cpu:6.0f} ({self.wall:5.0f})"


class Timer:
    def __init__(self, store: Store, server: int | None) -> None:
        self._store, self._server = store, server
        self._app_state = AppState(store)
        self._client = TestClient(create_app(self._app_state), base_url="http://127.0.0.1")
        self._to_change = cycle(range(ORIGINALS + 1, 4 * ORIGINALS))

    def start_up(self) -> Time:
        """What the server does in the background as it starts."""
        state = self._app_state
        return self._timed(
            lambda: (state.start_up(), state.prepare(state.site_cache.now()), load_libraries())
        )

    def page(self, address: str) -> list[Time]:
        first, again = self.request(address), self.request(address)
        add_version(self._store, next(self._to_change))
        return [first, again, self.request(address)]

    def request(self, address: str) -> Time:
        day = self._store.clock.now().date() - timedelta(days=365)
        return self._timed(partial(self._fetch, address.format(a_year_ago=day)))

    def _fetch(self, address: str) -> None:
        self._client.get(address).raise_for_status()

    def _timed(self, work: Callable[[], object]) -> Time:
        served, own, wall = self._served(), time.process_time(), time.perf_counter()
        work()
        own, wall = time.process_time() - own, time.perf_counter() - wall
        return Time(1000 * (own + self._served() - served), 1000 * wall)

    def _served(self) -> float:
        return cpu_so_far(self._server) if self._server else 0


def measure(timer: Timer, is_wanted: Callable[[str], bool]) -> None:
    print(f"In ms of CPU (and of waiting). Start-up: {timer.start_up()}")
    print(*(f"{when:>14}" for when in _WHEN))
    pages = []
    for address in filter(is_wanted, PAGES):
        pages.append(times := timer.page(address))
        print(*times, address, "OVER" * any(each.cpu > LIMIT_MS for each in times), flush=True)
    for when, times in zip(_WHEN, zip(*pages, strict=True), strict=False):
        for name, each in zip(("CPU", "waiting"), zip(*times, strict=True), strict=True):
            over = f"{sum(one > LIMIT_MS for one in each)} of {len(each)} over {LIMIT_MS}"
            print(f"{when}, {name}: median {median(each):.0f}, slowest {max(each):.0f}, {over}")
    print(f"Memory: {psutil.Process().memory_info().rss / 2**20:.0f} MB")
    for address in filter(is_wanted, FILES):
        print(timer.request(address), address, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", help="only the addresses that hold one of these")
    parser.add_argument("--without", action="append", default=[], metavar="PART")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--no-files", action="store_true", help="leave out the downloads")
    asked = parser.parse_intermixed_args()
    if left_out := routes_left_out():
        sys.exit(f"Add these routes to benchmarks/dashboard_addresses.py: {' '.join(left_out)}")

    def is_wanted(address: str) -> bool:
        is_named = any(part in address for part in asked.parts or [""])
        is_left_out = any(part in address for part in asked.without)
        return is_named and not is_left_out and not (asked.no_files and address in FILES)

    is_new = not asked.folder.exists()
    with open_store(asked.folder) as large:
        if is_new:
            build(large)
            add_work(large)
        copied = in_postgres(large, asked.folder / "postgres")
        with copied if asked.postgres else nullcontext((large, None)) as (store, server):
            measure(Timer(store, server), is_wanted)


if __name__ == "__main__":
    main()
