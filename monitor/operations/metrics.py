"""How the monitor is doing. All is read from the store, so any of its processes can say."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import ColumnElement, Connection, Row, func, select

from db import tables as t
from documents.snapshot import State
from monitor.alerts.faults import Fault
from monitor.alerts.waiting import WAITING
from monitor.history.side_documents import IS_REGRESSED, OWNER
from monitor.history.views import IS_SITE
from monitor.operations.scheduled_backups import last_backup_at
from monitor.pipeline.workers.queue import live_workers
from monitor.store import Store

_LISTED = IS_SITE & t.sites.c.archived_at.is_(None)


def last_good_pass(connection: Connection) -> Row[Any] | None:
    """One that ran to its end, and in which most sites did not fail."""
    good = select(t.passes).where(t.passes.c.finished_at.is_not(None), ~t.passes.c.outage)
    return connection.execute(good.order_by(t.passes.c.id.desc()).limit(1)).first()


def health(store: Store) -> dict[str, Any]:
    with store.reading() as connection:
        last = last_good_pass(connection)
    age = round(_age(store.clock.now(), last.finished_at)) if last else None
    return {"status": "ok", "last_good_pass_age_seconds": age}


class Metrics(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = self._store.clock.now()
        with self._store.reading() as connection:
            yield from _of_passes(connection, now)
            yield from _of_sites(connection, now)
            yield from _of_mail(connection, now)
        if saved := last_backup_at(self._store):
            yield _gauge(
                "last_backup_age_seconds", "Since the last scheduled backup", _age(now, saved)
            )
        yield _gauge("workers", "Workers with a recent heartbeat", live_workers(self._store))


def _of_passes(connection: Connection, now: datetime) -> Iterator[GaugeMetricFamily]:
    if last := last_good_pass(connection):
        age, took = _age(now, last.finished_at), _age(last.finished_at, last.started_at)
        yield _gauge("last_good_pass_age_seconds", "Since the last good pass ended", age)
        yield _gauge("last_good_pass_duration_seconds", "How long that pass took", took)
        yield _gauge("last_good_pass_sites", "Sites in that pass", last.sites)
    finished, outage = t.passes.c.finished_at.is_not(None), t.passes.c.outage
    outcomes = {
        "good": finished & ~outage,
        "outage": finished & outage,
        "cut_short": t.passes.c.cut_short,
        "running": ~finished & ~t.passes.c.cut_short,
    }
    counts = {name: _count(connection, t.passes, holds) for name, holds in outcomes.items()}
    yield _labelled("passes", "Passes on record", "outcome", counts)


def _of_sites(connection: Connection, now: datetime) -> Iterator[GaugeMetricFamily]:
    states = select(t.summaries.c.state, func.count()).select_from(t.sites.outerjoin(t.summaries))
    found = connection.execute(states.where(_LISTED).group_by(t.summaries.c.state))
    counts = dict.fromkeys(State, 0) | {state or State.PENDING: count for state, count in found}
    yield _labelled("sites", "Listed sites, by their latest check", "state", counts)
    owners = (
        select(OWNER).select_from(t.sites.join(t.summaries)).where(IS_REGRESSED).correlate(None)
    )
    regressed = _count(connection, t.sites, _LISTED, t.sites.c.id.in_(owners))
    yield _gauge("sites_with_open_regressions", "Listed sites with an open regression", regressed)
    due_at = t.visits.c.due_at
    waiting = select(func.count(), func.min(due_at)).select_from(t.sites.join(t.visits))
    due, since = connection.execute(
        waiting.where(_LISTED, due_at.is_(None) | (due_at <= now))
    ).one()
    yield _gauge("sites_due", "Sites waiting for a check", due)
    yield _gauge("longest_overdue_seconds", "The longest that one has waited", _age(now, since))


def _of_mail(connection: Connection, now: datetime) -> Iterator[GaugeMetricFamily]:
    unsent = select(func.count(), func.min(t.outbox.c.created_at)).where(WAITING)
    waiting, since = connection.execute(unsent).one()
    yield _gauge("outbox_waiting", "Emails not yet sent", waiting)
    yield _gauge("outbox_oldest_seconds", "The longest that one has waited", _age(now, since))
    refused = _count(connection, t.outbox, t.outbox.c.fault == Fault.REFUSED)
    yield _gauge("outbox_refused", "Emails that the mail server refused for good", refused)


def _count(connection: Connection, rows: Any, *conditions: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.count()).select_from(rows).where(*conditions)) or 0


def _age(now: datetime, since: datetime | None) -> float:
    return (now - since).total_seconds() if since else 0


def _gauge(name: str, about: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"marsad_{name}", about, value)


def _labelled(name: str, about: str, label: str, values: Mapping[Any, int]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"marsad_{name}", about, labels=[label])
    for key, value in values.items():
        gauge.add_metric([str(key)], value)
    return gauge
