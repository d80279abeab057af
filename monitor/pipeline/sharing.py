"""Sharing work that only reads the store among all cores."""

import gc
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from crawler.cores import cores
from db.engine import open_engine
from monitor.runtime.clock import Clock
from monitor.settings import Settings
from monitor.store import Store

T = TypeVar("T")
R = TypeVar("R")
_BATCH = 20  # neighbours go to one process, which remembers the sentences that they share
_MOST_PROCESSES = 8  # each may hold the model
_IDLE_SECONDS = 120  # after which a process ends, also if its parent was killed


def on_every_core(store: Store, work: Callable[[Store, T], R], items: Sequence[T]) -> Iterator[R]:
    """The results, in order and as they come. A short list is not worth further processes."""
    batches = [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]
    processes = min(cores(), len(batches) // 2, _MOST_PROCESSES)
    if processes < 2:
        return (work(store, item) for item in items)
    from joblib import Parallel, delayed

    parallel = Parallel(
        processes, return_as="generator", batch_size=1, idle_worker_timeout=_IDLE_SECONDS
    )
    url = store.engine.url.render_as_string(hide_password=False)
    calls = (delayed(_do_batch)(store.settings, url, work, batch) for batch in batches)
    return chain.from_iterable(parallel(calls))


def _do_batch(
    settings: Settings, url: str, work: Callable[[Store, T], R], batch: Sequence[T]
) -> list[R]:
    gc.set_threshold(50_000)  # as the command line does
    with Store(settings, open_engine(url), Clock()) as store:
        return [work(store, item) for item in batch]
