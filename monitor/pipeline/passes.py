"""One pass: crawl some sites, confirm what looks worse, and tell people."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, insert, select, update

from db import tables as t
from db.locks import exclusive
from monitor.alerts.notices import raise_notices
from monitor.alerts.outbox import Posted, send_alerts
from monitor.history.side_documents import OWNER
from monitor.history.timeline import LIVE
from monitor.history.views import IS_SITE
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.case_rechecks import settle_cases
from monitor.pipeline.editions import announce
from monitor.pipeline.live import Pass
from monitor.pipeline.outages import excuse_outage
from monitor.pipeline.second_opinions import ask_second_reader
from monitor.pipeline.visits import IS_SUSPECT
from monitor.pipeline.workers.leading import check_anywhere
from monitor.runtime.progress import Progress, silent
from monitor.store import Store


@dataclass(frozen=True)
class PassReport:
    id: int
    sites: int
    states: dict[str, int]
    new_versions: int
    regressions: int
    outage: bool
    needed_a_browser: list[str]
    mail: Posted
    requests: int
    retries: dict[str, int]
    failures: dict[str, int]  # of checks, by reason


def run_pass(
    store: Store,
    chosen: Sequence[ColumnElement[bool]] = (),
    progress: Progress = silent,
    on_wait: Callable[[], None] = lambda: None,
) -> PassReport | None:
    """Check the listed sites that meet the conditions in `chosen`. None if there are none."""
    with exclusive(store.engine, "pass", on_wait):
        sent_late = send_alerts(store).sent if _close_cut_short(store) else 0
        with store.reading() as connection:
            listed = select(t.sites.c.id).join(t.visits).where(t.sites.c.archived_at.is_(None))
            site_ids = connection.scalars(
                listed.where(IS_SITE, *chosen).order_by(t.sites.c.id)
            ).all()
        if not site_ids:
            return None
        store.reload_model()
        announce(store)
        during = _begin(store, len(site_ids))
        check_anywhere(store, site_ids, during, progress)
        write_judged(store, partial(excuse_outage, during=during))
        with store.writing() as connection:
            row = _close(store, connection, during, finished_at=store.clock.now())
            browserless = _needed_a_browser(connection, during)
        settle_cases(store)
    totals = (row.sites, row.states, row.new_versions, row.regressions, row.outage)
    mail = send_alerts(store)
    ask_second_reader(store)
    mail = replace(mail, sent=mail.sent + sent_late)
    return PassReport(row.id, *totals, browserless, mail, row.requests, row.retries, row.failures)


def left_unconfirmed() -> ColumnElement[bool]:
    """Holds for a site that looked worse to a pass which ended before it could look again."""
    unfinished = select(t.passes.c.id).where(t.passes.c.finished_at.is_(None))
    suspects = select(OWNER).select_from(t.sites.join(t.visits)).correlate(None)
    return t.sites.c.id.in_(suspects.where(IS_SUSPECT, t.visits.c.pass_id.in_(unfinished)))


def _close_cut_short(store: Store) -> bool:
    """Under the pass lock, a pass that seems to be running is one whose process has gone."""
    running = select(t.passes.c.id, t.passes.c.started_at).filter_by(
        finished_at=None, cut_short=False
    )
    with store.reading() as connection:
        abandoned = connection.execute(running.order_by(t.passes.c.id)).all()
    for row in abandoned:
        announce(store)
        write_judged(store, partial(excuse_outage, during=Pass(*row)))
        with store.writing() as connection:
            _close(store, connection, Pass(*row), cut_short=True)
        settle_cases(store)
    return bool(abandoned)


def _begin(store: Store, sites: int) -> Pass:
    with store.writing() as connection:
        added = insert(t.passes).values(started_at=store.clock.now(), sites=sites)
        return Pass(
            *connection.execute(added.returning(t.passes.c.id, t.passes.c.started_at)).one()
        )


def _close(store: Store, connection: Connection, during: Pass, **ending: object) -> Row[Any]:
    def count(table: Any, *conditions: ColumnElement[bool], of: Any = t.sites.c.id) -> int | None:
        joined = table.join(t.visits, t.visits.c.site_id == table.c.site_id)
        joined = joined.join(t.sites, t.sites.c.id == table.c.site_id)
        query = select(func.count(of)).select_from(joined).where(t.visits.c.pass_id == during.id)
        return connection.scalar(query.where(*conditions))

    def sites_by(column: Any, *conditions: ColumnElement[bool]) -> dict[str, int]:
        query = _checked(during, column.label("value"), func.count().label("sites"))
        rows = connection.execute(query.where(*conditions).group_by(column)).mappings()
        return {row["value"]: row["sites"] for row in rows}

    totals = {
        "states": sites_by(t.summaries.c.state),
        "failures": sites_by(t.summaries.c.reason, t.visits.c.failures > 0),
        "new_versions": count(
            t.versions,
            t.versions.c.first_seen >= during.started_at,
            t.versions.c.origin == LIVE,
            IS_SITE | (t.versions.c.number > 1),
        ),
        "regressions": count(
            t.events, t.events.c.kind == "regression", ~t.events.c.addressed, of=OWNER.distinct()
        ),
        "outage": raise_notices(store, connection, during.id),
    }
    finished = update(t.passes).filter_by(id=during.id).values(totals | ending)
    return connection.execute(finished.returning(t.passes)).one()


def _needed_a_browser(connection: Connection, during: Pass) -> list[str]:
    query = _checked(during, t.sites.c.url).where(t.summaries.c.reason == "needs_browser")
    return list(connection.scalars(query))


def _checked(during: Pass, *columns: Any) -> Select[Any]:
    joined = t.sites.join(t.visits).join(t.summaries)
    return select(*columns).select_from(joined).where(IS_SITE, t.visits.c.pass_id == during.id)
