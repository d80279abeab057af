"""Judging a case once its deadline has passed, by visits made after that."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select, update

from db import tables as t
from monitor.history.case_log import ACTIVE, write_note
from monitor.history.gaps import outcome_of, standings
from monitor.history.timeline import LIVE
from monitor.store import Store

_VISITED_SINCE = (
    select(t.checks.c.id)
    .where(t.checks.c.site_id == t.case_gaps.c.site_id, t.checks.c.origin == LIVE)
    .where(t.checks.c.at > t.cases.c.deadline)
    .exists()
)


def awaits_recheck(now: datetime) -> ColumnElement[bool]:
    """Holds for a site that has not been visited since its case's deadline."""
    waiting = select(t.case_gaps.c.site_id).join(t.cases).where(*_past_deadline(now))
    return t.sites.c.id.in_(waiting.where(~_VISITED_SINCE))


def settle_cases(store: Store) -> None:
    """An overdue case is judged again each time, so it can still become fixed."""
    now = store.clock.now()
    due = select(t.cases).where(*_past_deadline(now))
    with store.reading() as connection:
        if not connection.execute(due).first():
            return
    with store.writing() as connection:
        for case in connection.execute(due.with_for_update()).all():
            _settle(connection, case, now)


def _past_deadline(now: datetime) -> tuple[ColumnElement[bool], ...]:
    return t.cases.c.status.in_(ACTIVE), t.cases.c.deadline < now


def _settle(connection: Connection, case: Row[Any], now: datetime) -> None:
    own = select(t.case_gaps, _VISITED_SINCE.label("visited")).join(t.cases).filter_by(id=case.id)
    gaps = connection.execute(own).all()
    sites = {s.id: s for s in standings(connection, t.sites.c.id.in_({g.site_id for g in gaps}))}
    if not all(gap.visited or sites[gap.site_id].archived_at for gap in gaps):
        return
    outcomes = set()
    for gap in gaps:
        site = sites[gap.site_id]
        outcome = outcome_of(site, gap.key) if gap.visited and site.origin == LIVE else "unread"
        outcomes.add(outcome)
        if outcome != gap.outcome:
            this = update(t.case_gaps).filter_by(case_id=case.id, site_id=site.id, key=gap.key)
            connection.execute(this, {"outcome": outcome})
    status = "fixed" if outcomes == {"fixed"} else "overdue"
    if status != case.status:
        connection.execute(update(t.cases).filter_by(id=case.id), {"status": status})
        write_note(connection, case.id, now, "", status)
