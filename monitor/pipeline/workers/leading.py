"""Handing a pass's sites to the workers, and seeing that every batch gets done."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from crawler.crawl import lane_of
from db.engine import confirm_locks
from monitor.pipeline.checks import check_sites, visits_of
from monitor.pipeline.live import Pass
from monitor.pipeline.workers.queue import CHECK_BATCH, live_workers, open_queue
from monitor.runtime.progress import Progress
from monitor.store import Store

if TYPE_CHECKING:
    from procrastinate.manager import JobManager

_POLL_SECONDS = 1
Batch = list[int]


def check_anywhere(store: Store, site_ids: Sequence[int], during: Pass, progress: Progress) -> None:
    """Through the workers, if any are running. What they leave undone is checked here."""
    if workers := live_workers(store):
        size = min(store.settings.workers.batch_sites, math.ceil(len(site_ids) / workers))
        batches = in_batches(_lanes(store, site_ids), size)
        with progress(f"Batches done by {workers} workers") as report:
            site_ids = asyncio.run(_share(store, batches, during, report))
    check_sites(store, site_ids, during, progress)


def in_batches(lanes: Iterable[Batch], size: int) -> list[Batch]:
    """A lane is never split, as one process must pace its host. The longest go first."""
    batches: list[Batch] = []
    for lane in sorted(lanes, key=len, reverse=True):
        if not batches or len(batches[-1]) + len(lane) > size:
            batches.append([])
        batches[-1] += lane
    return batches


def _lanes(store: Store, site_ids: Sequence[int]) -> Iterable[Batch]:
    lanes, now = defaultdict(list), store.clock.now()
    for visit in visits_of(store, site_ids):
        lanes[lane_of(visit.job(now))].append(visit.site_id)
    return lanes.values()


async def _share(
    store: Store, batches: Sequence[Batch], during: Pass, report: Callable[[int, int], None]
) -> list[int]:
    """Returns the sites of the batches that no worker finished."""
    async with open_queue(store) as queue:
        manager = queue.job_manager
        await _withdraw_all(manager)  # those of a pass that was cut short
        task = queue.configure_task(CHECK_BATCH)
        ids = [await task.defer_async(pass_id=during.id, sites=[*batch]) for batch in batches]
        done = await _watch(store, manager, set(ids), report)
        await _withdraw_all(manager)
    return [site for job, b in zip(ids, batches, strict=True) if job not in done for site in b]


async def _watch(
    store: Store, manager: "JobManager", ids: set[int], report: Callable[[int, int], None]
) -> set[int]:
    """Until no job is left to do, or no worker to do it. Returns the jobs that succeeded."""
    deadline = time.monotonic() + store.settings.crawl.pass_seconds
    waiting, done = set(ids), set[int]()
    while waiting and live_workers(store) and time.monotonic() < deadline:
        await asyncio.sleep(_POLL_SECONDS)
        confirm_locks()
        await _sweep(manager, store.settings.workers.stalled_seconds)
        for job in await manager.list_jobs_async():
            if job.id in waiting and job.status not in ("todo", "doing"):
                waiting.remove(job.id)
                if job.status == "succeeded":
                    done.add(job.id)
                    report(len(done), len(ids))
    return done


async def _sweep(manager: "JobManager", stalled_seconds: float) -> None:
    from procrastinate.exceptions import ConnectorException

    for job in await manager.get_stalled_jobs(seconds_since_heartbeat=stalled_seconds):
        with suppress(ConnectorException):  # its worker finished it after all
            await manager.retry_job(job)


async def _withdraw_all(manager: "JobManager") -> None:
    await manager.delete_old_jobs(
        nb_hours=0, include_failed=True, include_cancelled=True, include_aborted=True
    )
    for job in await manager.list_jobs_async():
        await manager.cancel_job_by_id_async(job.id or 0, abort=True, delete_job=True)
