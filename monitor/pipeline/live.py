"""Storing what a crawl found. A result, its history, its alert and its ETag commit together."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Integer, bindparam, insert, select, update

from crawler.jobs import Result
from db import tables as t
from monitor.alerts.events import raise_regressions
from monitor.history.derive import History
from monitor.history.spans import SEEING_LIVE
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.history.timeline import LIVE
from monitor.pipeline.assessing import assess_versions, write_judged
from monitor.pipeline.fruitless import keep_fruitless_searches
from monitor.pipeline.main_document import follow_main
from monitor.pipeline.rebuild import rebuild_held
from monitor.pipeline.rereading import require_readings
from monitor.pipeline.siblings import note_siblings
from monitor.pipeline.snapshots import store_snapshot
from monitor.pipeline.visits import Visit, load_visits, save_visits
from monitor.store import Store

Checked = list[tuple[Visit, Result]]
_SITE = bindparam("site", type_=Integer)
_IN_FORCE = select(t.summaries.c.versions).where(t.summaries.c.site_id == _SITE).scalar_subquery()
_ADD_CHECK = insert(t.checks)
_LENGTHEN = (
    update(t.versions)
    .where(t.versions.c.site_id == _SITE, t.versions.c.number == _IN_FORCE)
    .values(last_seen=bindparam("now")),
    update(t.summaries)
    .where(t.summaries.c.site_id == _SITE)
    .values(checked_at=bindparam("now"), policy_url=bindparam("found_at")),
    update(t.spans)
    .where(t.spans.c.site_id == _SITE, t.spans.c.ends.is_(None))
    .where(t.spans.c.lenses.bitwise_and(SEEING_LIVE) != 0)
    .values(last_read=bindparam("seconds")),
)


class Pass(NamedTuple):
    id: int
    started_at: datetime


def record(
    store: Store, results: Sequence[Result], during: Pass, asked: Mapping[int, Visit] | None = None
) -> set[int]:
    """In one transaction. Results are of different sites, and at most a few hundred.

    `asked` holds the visits that the crawl began from. If another process has checked a site since
    then, or a person has changed its address, this result is out of date and is dropped.
    Returns the sites with a new version that another fetch would tell more about.
    """
    ready = {
        _text(r): r.prepared.assessment for r in results if r.prepared and r.prepared.assessment
    }
    work = partial(_record, sorted(results, key=_text), during, asked)
    return write_judged(store, work, ready, flush=False)  # a check that is undone is due again


def _record(
    results: Sequence[Result], during: Pass, asked: Mapping[int, Visit] | None, texts: Texts
) -> set[int]:
    connection, site_ids = texts.connection, [result.site_id for result in results]
    require_readings(texts, site_ids)  # by which a page is known to be as it was
    hold_sites(connection, site_ids)
    now = texts.store.clock.now()
    visits = {visit.site_id: visit for visit in load_visits(connection, site_ids)}
    checked = [(visits[result.site_id], result) for result in results]
    checked = [(v, r) for v, r in checked if not asked or asked[v.site_id].stamp == v.stamp]
    if not checked:
        return set()
    checked = _with_their_documents(texts, checked)
    rows = [_check_row(texts, visit, result, now) for visit, result in checked]
    connection.execute(_ADD_CHECK, rows)
    keep_fruitless_searches(connection, (result for _, result in checked), now)
    gap = timedelta(days=texts.edition.history_rules.unread_after_days)
    as_before, changed = [], []
    for (visit, _), row in zip(checked, rows, strict=True):
        if _only_lengthens(visit, row["snapshot"], now, gap):
            as_before.append(row)
        else:
            changed.append(visit)
    unsettled = _follow_changes(texts, changed)
    _lengthen(connection, as_before, now)
    save_visits(connection, texts.store.settings, checked, *during)
    return unsettled


def _with_their_documents(texts: Texts, checked: Checked) -> Checked:
    """Once two documents have traded rows, a result for the site's others may be out of date."""
    traded = [visit.site_id for visit, result in checked if follow_main(texts, visit, result)]
    anew = {visit.site_id: visit for visit in load_visits(texts.connection, traded)}
    checked = [(anew.get(v.site_id, v), r) for v, r in checked if v.side_of not in traded]
    for visit, result in checked:
        if result.kind not in ("", visit.document_kind):
            own = update(t.sites).filter_by(id=visit.site_id)
            texts.connection.execute(own, {"document_kind": result.kind})
        if result.siblings:
            note_siblings(texts.connection, visit.site_id, result.siblings)
    return checked


def _follow_changes(texts: Texts, visits: Sequence[Visit]) -> set[int]:
    histories = rebuild_held(texts, [visit.site_id for visit in visits])
    live = {site_id: history.seen_live for site_id, history in histories.items()}
    assess_versions(*live.values())  # without the imports, a version may start elsewhere
    for visit in visits:
        waiting = visit.awaiting_confirmation
        visit.awaiting_confirmation = raise_regressions(live[visit.site_id], visit.site_id, waiting)
    return {site_id for site_id, history in live.items() if _is_unsettled(history)}


def _is_unsettled(live: History) -> bool:
    is_new = any(version.first == live.checks[-1] for version in live.timeline.versions[1:])
    return is_new and (live.suspected or live.rotation.is_likely)


def _text(result: Result) -> str:
    """Workers that store the same texts must do so in the same order, or they could deadlock."""
    return result.reading.document.sha256 if result.reading.document else ""


def _check_row(texts: Texts, visit: Visit, result: Result, now: datetime) -> dict[str, Any]:
    reading = result.reading
    snapshot = visit.snapshot if result.unchanged else None
    if result.parts:
        snapshot = store_snapshot(texts, result.parts, reading, result.text_digest, result.prepared)
    if reading.document:
        visit.snapshot = snapshot
    return {
        "site_id": visit.site_id,
        "at": now,
        "origin": LIVE,
        "state": reading.state,
        "reason": reading.reason,
        "detail": reading.detail.replace("\0", ""),
        "policy_url": result.policy_url,
        "snapshot": snapshot,
        "aim": visit.aim,
        "fuller": result.fuller,
    }


def _only_lengthens(visit: Visit, snapshot: str | None, now: datetime, gap: timedelta) -> bool:
    """Most checks are of this kind, and need not work the site's history out again."""
    if not snapshot or snapshot != visit.settled_snapshot or visit.awaiting_confirmation:
        return False
    return visit.checked_at is not None and timedelta() <= now - visit.checked_at < gap


def _lengthen(connection: Connection, checks: Sequence[dict[str, Any]], now: datetime) -> None:
    times = {"now": now, "seconds": int(now.timestamp())}
    rows = [times | {"site": c["site_id"], "found_at": c["policy_url"]} for c in checks]
    for statement in _LENGTHEN if rows else ():
        connection.execute(statement, rows)
