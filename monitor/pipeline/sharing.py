"""Sharing work that only reads the store among all cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextvars import ContextVar
from functools import partial
from itertools import chain
from typing import TypeVar

import psutil

from crawler.cores import cores
from db.engine import open_engine
from monitor.runtime.clock import Clock
from monitor.settings import Settings
from monitor.store import Store

T = TypeVar("T")
R = TypeVar("R")
Opener = Callable[[], Store]
_BATCH = 20  # neighbours go to one process, which remembers the sentences that they share
_SLOW_BATCH = 4  # for work that takes a second or more
_BYTES_A_PROCESS = 10**9  # twice what it needs with the model
_own_store: ContextVar[Store] = ContextVar("own_store")  # a process's, with its compiled queries


def on_every_core(
    store: Store, work: Callable[[Store, T], R], items: Sequence[T], is_slow: bool = False
) -> Iterator[R]:
    """The results, in order and as they come. A short list is not worth further processes."""
    size = min(_BATCH, _SLOW_BATCH) if is_slow else _BATCH
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    room = max(psutil.virtual_memory().available // _BYTES_A_PROCESS, 2)
    processes = min(cores(), len(batches) // 2, room)
    if processes < 2:
        yield from (work(store, item) for item in items)
        return
    spawning = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, spawning, _begin_with, (opener_of(store),))
    try:
        yield from chain.from_iterable(pool.map(partial(_do_batch, work), batches))
    finally:
        pool.shutdown(cancel_futures=True)


def opener_of(store: Store) -> Opener:
    """Opens the same store in another process."""
    return partial(_open, store.settings, store.engine.url.render_as_string(hide_password=False))


def _open(settings: Settings, url: str) -> Store:
    return Store(settings, open_engine(url), Clock())


def begin_process() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    gc.set_threshold(200_000, 50)  # the usual pace costs a tenth of a history's time
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _begin_with(opener: Opener) -> None:
    begin_process()
    _own_store.set(opener())


def _do_batch(work: Callable[[Store, T], R], batch: Sequence[T]) -> list[R]:
    return [work(_own_store.get(), item) for item in batch]
