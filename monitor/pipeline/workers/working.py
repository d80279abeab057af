"""A worker: it checks the batches that the leading scheduler queues."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

from procrastinate import JobContext, RetryStrategy
from procrastinate.exceptions import JobAborted
from sqlalchemy import select

from crawler.crawl import kept_warm
from db import tables as t
from documents.errors import InputError
from monitor.pipeline.checks import check_sites
from monitor.pipeline.editions import own_if_announced
from monitor.pipeline.live import Pass
from monitor.pipeline.workers.queue import CHECK_BATCH, create_queue, open_queue
from monitor.runtime.faults import cause_of, is_outside_fault
from monitor.store import Store

Tell = Callable[[str], None]
_RETRY = RetryStrategy(max_attempts=3)  # after which the scheduler checks the batch itself
_BEATS_TO_A_STALL = 4
_POLL_SECONDS = 1  # a new batch wakes a worker at once, but one that is given back does not


def work(store: Store, tell: Tell) -> None:
    """Until SIGINT or SIGTERM, which give the batch under way back to the queue."""
    create_queue(store)
    # They log, with tracebacks, what is reported here in a line or is put right by the sweep.
    for library in ("procrastinate", "psycopg", "asyncio"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    with kept_warm(), suppress(asyncio.CancelledError):
        asyncio.run(_take_batches(store, tell))


async def _take_batches(store: Store, tell: Tell) -> None:
    stalled_seconds = store.settings.workers.stalled_seconds
    async with _cancelled_by_signals(), open_queue(store) as queue:

        @queue.task(name=CHECK_BATCH, pass_context=True, retry=_RETRY)
        def check_batch(context: JobContext, pass_id: int, sites: list[int]) -> None:
            with _reported(f"Pass {pass_id}, batch of {len(sites)}", tell):
                check_sites(store, sites, _joined(store, pass_id), partial(_abortable, context))

        tell("Waiting for batches. Ctrl-C stops this worker.")
        await queue.run_worker_async(
            install_signal_handlers=False,
            shutdown_graceful_timeout=0,
            fetch_job_polling_interval=_POLL_SECONDS,
            update_heartbeat_interval=stalled_seconds / _BEATS_TO_A_STALL,
            stalled_worker_timeout=stalled_seconds,
        )
    raise ConnectionError("the workers' queue was lost")


@asynccontextmanager
async def _cancelled_by_signals() -> AsyncIterator[None]:
    """Procrastinate's own handlers would make a signal look the same as a lost database."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _joined(store: Store, pass_id: int) -> Pass:
    if not own_if_announced(store):
        raise InputError(
            "the scheduler has another reader, model or `history` settings; "
            "give this worker the same release, data/models folder and settings"
        )
    with store.reading() as connection:
        row = connection.execute(select(t.passes).filter_by(id=pass_id)).one()
    if row.finished_at or row.cut_short:
        raise JobAborted
    return Pass(row.id, row.started_at)


@contextmanager
def _abortable(context: JobContext, _label: str) -> Iterator[Callable[[int, int], None]]:
    def report(_done: int, _total: int) -> None:
        if context.should_abort():
            raise JobAborted

    yield report


@contextmanager
def _reported(batch: str, tell: Tell) -> Iterator[None]:
    try:
        yield
    except JobAborted:
        tell(f"{batch}: given back")
        raise
    except Exception as error:
        if not (isinstance(error, InputError) or is_outside_fault(error)):
            logging.getLogger(__name__).exception(batch)
        tell(f"{batch}: failed: {cause_of(error)}")
        raise
    tell(f"{batch}: done")
