"""When a site's next check is due."""

from datetime import datetime

from sqlalchemy import ColumnElement, Connection, bindparam, select, update

from db import tables as t
from monitor.settings import Settings
from monitor.settings.cadence import next_time

_LAST_PASSES = (
    select(t.visits, t.sites.c.sector, t.passes.c.started_at)
    .select_from(t.sites.join(t.visits).join(t.passes))
    .where(t.visits.c.due_at.is_not(None))
)


def next_due(
    settings: Settings, sector: str, after: datetime, failures: int, awaiting_confirmation: bool
) -> datetime:
    """Sooner than usual while in doubt, but not for a site that keeps refusing."""
    schedule = settings.schedule
    usual = next_time(schedule.sectors.get(sector, schedule.default), after)
    retrying = 0 < failures < settings.alerts.failures_before_notice
    if retrying or (awaiting_confirmation and not failures):
        return min(usual, next_time(schedule.retry, after))
    return usual


def reschedule(settings: Settings, connection: Connection, *chosen: ColumnElement[bool]) -> None:
    """Count each site's due time again from its last pass."""
    rows = [
        {
            "site": v.site_id,
            "due_at": next_due(
                settings, v.sector, v.started_at, v.failures, v.awaiting_confirmation
            ),
        }
        for v in connection.execute(_LAST_PASSES.where(*chosen))
    ]
    if rows:
        connection.execute(update(t.visits).where(t.visits.c.site_id == bindparam("site")), rows)
