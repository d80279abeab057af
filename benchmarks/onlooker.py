"""What can be seen of a pass from outside, while it runs."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import NamedTuple

import psutil
from sqlalchemy import Engine, func, select

from benchmarks.measuring import cpu_so_far
from db import tables as t
from db.engine import open_engine, reading

_SECONDS_BETWEEN_LOOKS = 1
_LOOKS_BETWEEN_WEIGHINGS = 3  # adding up shared memory takes tens of milliseconds
_PARTS = 4
_ASSESSED = select(func.count(), func.sum(t.versions.c.words)).where(
    t.versions.c.present.is_not(None)
)


class Look(NamedTuple):
    seconds: float
    assessed: int  # versions whose findings any reader of the database can see
    words: int  # in those versions
    megabytes: float  # 0 if they were not added up


class Onlooker:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._started = engine, time.monotonic()
        self._browsers: dict[int, float] = {}
        self.looks: list[Look] = []

    @property
    def browser_seconds(self) -> float:
        """The CPU time of Chromium and of Playwright's driver, up to the last look at them."""
        return sum(self._browsers.values())

    def seconds_until(self, assessed: float) -> float:
        return next(look.seconds for look in self.looks if look.assessed >= assessed)

    def longest_wait(self) -> float:
        """Between one site's findings and the next."""
        times = [now.seconds for was, now in pairwise(self.looks) if now.assessed > was.assessed]
        return max((later - earlier for earlier, later in pairwise(times)), default=0)

    def peaks(self) -> list[float]:
        """Megabytes, in each quarter of the pass."""
        ends = pairwise(len(self.looks) * n // _PARTS for n in range(_PARTS + 1))
        return [max((look.megabytes for look in self.looks[a:b]), default=0) for a, b in ends]

    def look(self) -> None:
        with reading(self._engine) as connection:
            assessed, words = connection.execute(_ASSESSED).one()
        seconds, megabytes = time.monotonic() - self._started, 0.0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                megabytes += self._look_at(process)
        self.looks.append(Look(seconds, assessed, words or 0, megabytes))

    def _look_at(self, process: psutil.Process) -> float:
        """Its megabytes, with an equal part of each page that it shares with other processes."""
        command, pid = process.cmdline(), process.pid
        if "run-driver" in command:
            self._browsers[pid] = max(self._browsers.get(pid, 0), cpu_so_far(pid))
        if "benchmarks.many_sites" in command or len(self.looks) % _LOOKS_BETWEEN_WEIGHINGS:
            return 0
        return process.memory_full_info().pss / 1e6


@contextmanager
def looking_on(database_url: str) -> Iterator[Onlooker]:
    """At the database, and at every process that this one has started but the web's."""
    engine, ended = open_engine(database_url), threading.Event()
    onlooker = Onlooker(engine)

    def keep_looking() -> None:
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            onlooker.look()

    onlooker.look()
    (thread := threading.Thread(target=keep_looking)).start()
    try:
        yield onlooker
    finally:
        ended.set()
        thread.join()
    onlooker.look()
    engine.dispose()
