"""`marsad run` reassesses in a process of its own, so that checks and the dashboard go on."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection

from documents.errors import InputError
from monitor.history.editions import announced_edition
from monitor.pipeline.editions import announce, bring_up_to_date, is_under_way
from monitor.pipeline.sharing import Opener, begin_process, opener_of
from monitor.runtime.faults import cause_of, is_outside_fault
from monitor.store import Store

_NICENESS = 5  # checks and pages come first
_LISTEN_SECONDS = 0.2
_STEPS_TOLD = 10


class Reassessing:
    def __init__(self, store: Store, tell: Callable[[str], None]) -> None:
        self._store, self._tell = store, tell
        self._stopping = threading.Event()
        self._has_announced = False

    def work(self) -> None:
        """Returns when the history is up to date, or on `stop`."""
        if not self._has_announced:  # a model that is trained later is announced by the next pass
            self._announce()
        if is_under_way(self._store) and not self._stopping.is_set():
            self._tell("Reassessing the history. Checks go on meanwhile.")
            self._see_it_through()

    def stop(self) -> None:
        self._stopping.set()

    def _announce(self) -> None:
        """A store that has no history stays empty, so that a backup can be restored into it."""
        with self._store.reading() as connection:
            has_history = announced_edition(connection) is not None
        if has_history:
            announce(self._store)
        self._has_announced = True

    def _see_it_through(self) -> None:
        spawning = multiprocessing.get_context("spawn")
        heard, said = spawning.Pipe(duplex=False)
        process = spawning.Process(target=_reassess, args=(opener_of(self._store), said))
        with heard:
            with said:
                process.start()
            try:
                self._listen(heard)
            finally:
                process.kill()
                process.join()

    def _listen(self, heard: Connection) -> None:
        with suppress(EOFError):
            while not self._stopping.is_set():
                if heard.poll(_LISTEN_SECONDS) and not self._pass_on(heard.recv()):
                    return
        if not self._stopping.wait(1):  # Ctrl-C reaches both processes
            raise OSError("its process ended early")

    def _pass_on(self, news: str | OSError | None) -> bool:
        """False at the end."""
        if isinstance(news, OSError):
            raise news
        self._tell(news or "The history is reassessed.")
        return news is not None


def _reassess(opener: Opener, said: Connection) -> None:
    begin_process()
    os.nice(_NICENESS)
    try:
        with opener() as store:
            bring_up_to_date(store, partial(_in_steps, said), wait=True)
    except Exception as error:
        if not (isinstance(error, InputError) or is_outside_fault(error)):
            raise
        said.send(OSError(cause_of(error)))
    else:
        said.send(None)


@contextmanager
def _in_steps(said: Connection, label: str) -> Iterator[Callable[[int, int], None]]:
    def report(done: int, total: int) -> None:
        if total >= _STEPS_TOLD and done % (total // _STEPS_TOLD) == 0:
            said.send(f"Reassessing the history. {label}: {done}/{total}")

    yield report
