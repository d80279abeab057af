"""What `marsad run` does again and again. A new job is one more line in `recurring_jobs`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from db import tables as t
from monitor.alerts.addressing import WEEKLY_DIGEST
from monitor.alerts.faults import PASSING
from monitor.alerts.outbox import send_waiting
from monitor.alerts.writing import write_digests
from monitor.inspections.records import failed_visits
from monitor.operations.reassessing import Reassessing
from monitor.operations.scheduled_backups import back_up_and_prune, last_backup_at
from monitor.operations.scheduler import Job
from monitor.pipeline.case_rechecks import settle_cases
from monitor.pipeline.editions import is_under_way
from monitor.pipeline.inspecting import due_for_inspection, follow_the_list, inspect_sites
from monitor.pipeline.passes import PassReport
from monitor.pipeline.schedule import run_what_is_due, time_to_wait
from monitor.runtime.progress import Progress
from monitor.store import Store

_INSPECTED_AT_A_TURN = 50


@dataclass(frozen=True)
class Console:
    """How jobs speak to whoever runs Marsad."""

    tell: Callable[[str], None]
    progress: Progress
    on_wait: Callable[[], None]
    on_pass: Callable[[PassReport], None]


def recurring_jobs(store: Store, console: Console) -> list[Job]:
    reassessing = Reassessing(store, console.tell)
    jobs = [
        Job("passes", lambda: _check_due_sites(store, console), "15s", is_long=True),
        Job("outbox", lambda: _send_mail(store, console), "15s"),
        Job("digest", lambda: write_digests(store), WEEKLY_DIGEST),
        Job("cases", lambda: settle_cases(store), "10m"),
        Job("reassessment", reassessing.work, "15s", stop=reassessing.stop),
    ]
    if store.settings.inspections.scheduled:
        jobs.append(Job("inspections", lambda: _inspect(store, console), "1m", is_long=True))
    return jobs + ([_backups(store, console)] if store.settings.backup.keep else [])


def _check_due_sites(store: Store, console: Console) -> timedelta:
    if report := run_what_is_due(store, console.progress, console.on_wait):
        console.on_pass(report)
    return time_to_wait(store)


def _inspect(store: Store, console: Console) -> timedelta | None:
    """A few sites at a turn, so that no pass waits long."""
    if is_under_way(store):  # each would first have to be reassessed by itself
        return None
    follow_the_list(store)
    if not (due := due_for_inspection(store)):
        return None
    visited = inspect_sites(store, [t.sites.c.id.in_(due[:_INSPECTED_AT_A_TURN])], console.progress)
    with store.reading() as connection:
        failed = failed_visits(connection, visited)
    said = f"Sites inspected: {len(visited) - failed}"
    console.tell(f"{said}. Visits that failed: {failed}" if failed else said)
    return timedelta() if len(due) > _INSPECTED_AT_A_TURN else None


def _send_mail(store: Store, console: Console) -> None:
    posted = send_waiting(store, rest_after=PASSING)
    if posted.sent or posted.failed:
        console.tell(str(posted))


def _backups(store: Store, console: Console) -> Job:
    def work() -> None:
        if file := back_up_and_prune(store):
            console.tell(f"Backup saved to {file}")

    cadence, last = store.settings.backup.schedule, last_backup_at(store)
    return Job("backup", work, cadence, last, is_long=True, longest_rest=timedelta(hours=1))
