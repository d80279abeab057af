"""Judging a case once its deadline has passed, by visits made after that."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, func, select, update

from db import tables as t
from monitor.history.case_log import ACTIVE, CaseGap, load_case_gaps, write_note
from monitor.history.gaps import Outcome
from monitor.history.timeline import LIVE
from monitor.store import Store

_LIVE = t.checks.alias()
_ROW = t.sites.alias()
_OWNER = func.coalesce(_ROW.c.side_of, _ROW.c.id)  # a further document is checked with its site
_FOLLOWED = select(_OWNER).select_from(t.case_gaps.join(t.cases).join(_ROW))
# The last one made, and not the latest by its time, which a fast clock may have set.
_LAST_VISIT = (
    select(func.max(_LIVE.c.id))
    .where(_LIVE.c.site_id == _OWNER, _LIVE.c.origin == LIVE)
    .correlate(_ROW)
    .scalar_subquery()
)
_VISITED_SINCE = (
    select(t.checks.c.id)
    .where(t.checks.c.id == _LAST_VISIT, t.checks.c.at > t.cases.c.deadline)
    .exists()
)
_RUNNING = select(t.passes.c.id).filter_by(finished_at=None, cut_short=False)
# A pass reads the further documents after all the sites.
_MAY_YET_BE_READ = _ROW.c.side_of.in_(
    select(t.visits.c.site_id).where(t.visits.c.pass_id.in_(_RUNNING))
)


def awaits_recheck(now: datetime) -> ColumnElement[bool]:
    """Holds for a site that has not been visited since its case's deadline."""
    return t.sites.c.id.in_(_FOLLOWED.where(*_past_deadline(now), ~_VISITED_SINCE))


def settle_cases(store: Store) -> None:
    """An overdue case is judged again each time, so it can still become fixed."""
    now = store.clock.now()
    by_a_fast_clock = (t.cases.c.status == "overdue") & (t.cases.c.deadline >= now)
    due = select(t.cases).where(and_(*_past_deadline(now)) | by_a_fast_clock)
    with store.reading() as connection:
        if not connection.execute(due).first():
            return
    with store.writing() as connection:
        for case in connection.execute(due.with_for_update()).all():
            _settle(connection, case, now)


def _past_deadline(now: datetime) -> tuple[ColumnElement[bool], ...]:
    return t.cases.c.status.in_(ACTIVE), t.cases.c.deadline < now


def _settle(connection: Connection, case: Row[Any], now: datetime) -> None:
    if case.deadline >= now:
        connection.execute(update(t.cases).filter_by(id=case.id), {"status": "open"})
        connection.execute(update(t.case_gaps).filter_by(case_id=case.id), {"outcome": None})
        write_note(connection, case.id, now, "", "open")
        return
    awaited = _FOLLOWED.where(t.cases.c.id == case.id, _ROW.c.archived_at.is_(None))
    if connection.execute(awaited.where(~_VISITED_SINCE | _MAY_YET_BE_READ)).first():
        return
    gaps = load_case_gaps(connection, case.id)
    outcomes = [_at_the_recheck(gap, case.deadline) for gap in gaps]
    for gap, outcome in zip(gaps, outcomes, strict=True):
        if gap.stored and outcome != gap.stored.outcome:
            this = {"case_id": case.id, "site_id": gap.stored.site_id, "key": gap.key}
            connection.execute(update(t.case_gaps).filter_by(**this), {"outcome": outcome})
    if (status := _status(gaps, set(outcomes)) or case.status) != case.status:
        connection.execute(update(t.cases).filter_by(id=case.id), {"status": status})
        write_note(connection, case.id, now, "", "withdrawn" if status == "closed" else status)


def _at_the_recheck(gap: CaseGap, deadline: datetime) -> Outcome:
    is_known = gap.now == "withdrawn" or gap.site.was_visited_after(deadline)
    return gap.now if is_known else "unread"


def _status(gaps: Sequence[CaseGap], outcomes: set[Outcome]) -> str | None:
    """None while it is unknown: a site that was last seen fixed is not late because it is down."""
    if outcomes <= {"fixed", "withdrawn"}:
        return "fixed" if "fixed" in outcomes else "closed"
    return "overdue" if any(gap.now in ("remains", "unread") for gap in gaps) else None
