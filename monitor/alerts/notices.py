"""What the operator should hear after a pass: failing sites, recoveries, and faults of our own."""

from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from db import tables as t
from monitor.alerts.events import add_event
from monitor.history.views import IS_SITE
from monitor.store import Store

FEWEST_FOR_AN_OUTAGE = 3
_FOR_A_PERSON = ("site_left", "owner_unconfirmed")  # no later check will settle these


def raise_notices(store: Store, connection: Connection, pass_id: int) -> bool:
    """True if most of the pass failed, in which case no one site is blamed."""
    now = store.clock.now()
    visits = connection.execute(
        select(
            *t.visits.c["site_id", "failures", "failure_reported"],
            *t.summaries.c["reason", "detail"],
        )
        .select_from(t.sites.join(t.visits).join(t.summaries))
        .where(IS_SITE, t.visits.c.pass_id == pass_id)
    ).all()
    if not visits:
        return False
    earlier = select(t.passes.c.outage).where(t.passes.c.id < pass_id, t.passes.c.sites > 0)
    outage_before = bool(connection.scalar(earlier.order_by(t.passes.c.id.desc()).limit(1)))
    unreported = [
        0 if visit.reason == "owner_unconfirmed" else visit.failures  # the site did answer
        for visit in visits
        if not visit.failure_reported
    ]
    outage = _is_outage(unreported, outage_before)
    if outage and not outage_before:
        failed = sum(visit.failures > 0 for visit in visits)
        add_event(connection, "outage", now, None, failed=failed, sites=len(visits))
    for site_id, failures, reported, reason, detail in visits:
        patience = 1 if reason in _FOR_A_PERSON else store.settings.alerts.failures_before_notice
        failing = failures >= patience
        if (reported and not failures) or (failing and not reported and not outage):
            kind = "recovered" if reported else "failing"
            add_event(
                connection, kind, now, site_id, failures=failures, reason=reason, detail=detail
            )
            told = update(t.visits).filter_by(site_id=site_id)
            connection.execute(told, {"failure_reported": not reported})
    return outage


def _is_outage(failures: Sequence[int], outage_before: bool) -> bool:
    """Sites that were failing already do not start one, or every retry would look like one."""
    failed = sum(count > 0 if outage_before else count == 1 for count in failures)
    return failed >= FEWEST_FOR_AN_OUTAGE and failed > failures.count(0)
