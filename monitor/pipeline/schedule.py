"""Which sites are due, by the times in the database, and a pass over them."""

from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, or_, select, update

from db import tables as t
from documents.snapshot import State
from monitor.alerts.outbox import send_alerts
from monitor.history.views import IS_SITE
from monitor.pipeline.case_rechecks import awaits_recheck
from monitor.pipeline.passes import PassReport, left_unconfirmed, run_pass
from monitor.runtime.progress import Progress
from monitor.sites.due import reschedule
from monitor.store import Store

LOOK_AGAIN = timedelta(seconds=15)  # for sites that another process has added or made due
_CLOCK_DRIFT = timedelta(hours=1)
_OF_OUR_SET_UP = ("address_refused", "proxy_failed", "needs_browser")
_FAILED_BY_US = (
    select(t.sites.c.id)
    .select_from(t.sites.join(t.summaries).join(t.visits).join(t.passes))
    .where(IS_SITE, t.visits.c.failures > 0)
    .where(
        t.summaries.c.reason.in_(_OF_OUR_SET_UP)
        | (t.passes.c.outage & (t.summaries.c.state == State.UNREACHABLE))
    )
    .correlate(None)
)


def is_due(now: datetime) -> ColumnElement[bool]:
    due_at = t.visits.c.due_at
    by_a_fast_clock = select(t.passes.c.id).where(t.passes.c.started_at > now + _CLOCK_DRIFT)
    return or_(
        due_at.is_(None),
        due_at <= now,
        t.visits.c.pass_id.in_(by_a_fast_clock),
        awaits_recheck(now),
        left_unconfirmed(),
    )


def run_what_is_due(
    store: Store, progress: Progress, on_wait: Callable[[], None]
) -> PassReport | None:
    """Each overdue site is checked once, however many of its turns were missed."""
    report = run_pass(store, [is_due(store.clock.now())], progress, on_wait)
    if report is None and _has_untold_events(store):  # a process ended just before it wrote
        send_alerts(store)
    return report


def _has_untold_events(store: Store) -> bool:
    with store.reading() as connection:
        return bool(connection.scalar(select(t.events.c.id).where(~t.events.c.addressed).limit(1)))


def apply_schedule(store: Store) -> None:
    """The settings may have changed since the due times were set, or a fault have been mended."""
    with store.writing() as connection:
        reschedule(store.settings, connection)
        failed = update(t.visits).where(t.visits.c.site_id.in_(_FAILED_BY_US))
        connection.execute(failed, {"due_at": store.clock.now()})


def time_to_wait(store: Store) -> timedelta:
    soonest = (
        select(func.min(t.visits.c.due_at))
        .join(t.sites)
        .where(IS_SITE, t.sites.c.archived_at.is_(None))
    )
    with store.reading() as connection:
        due = connection.scalar(soonest)
    return max(min(due - store.clock.now(), LOOK_AGAIN), timedelta()) if due else LOOK_AGAIN
