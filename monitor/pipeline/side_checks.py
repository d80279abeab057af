"""Checking a site's further documents. They have no schedule: they follow their site's check."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, Select, select

from crawler.jobs import Job, Sibling
from db import tables as t
from documents.snapshot import State
from monitor.pipeline.visits import IDS_A_QUERY, Visit, load_visits

# After these, the site as a whole is closed to us, or is no longer the same site.
_SITE_CLOSED = (
    *("dns_failed", "connection_failed", "tls_failed", "proxy_failed", "timeout", "rate_limited"),
    *("robots_unavailable", "long_crawl_delay", "bot_challenge", "firewall", "waiting_room"),
    *("parked_domain", "provider_notice", "site_left", "stand_in", "pass_deadline"),
)
_PATIENCE = timedelta(days=21)  # with a document that cannot be read, before it is tried less often
_MAIN = t.summaries.alias()
_SIDES = (
    select(*t.sites.c["id", "side_of", "pinned_url"], t.visits.c.due_at)
    .add_columns(*t.summaries.c["state", "state_since", "checked_at", "versions"])
    .select_from(t.sites.join(t.visits).outerjoin(t.summaries))
    .where(t.sites.c.pinned_url.is_not(None))
    .order_by(t.sites.c.id)
)
_OF_OPEN_SITES = _SIDES.join(_MAIN, _MAIN.c.site_id == t.sites.c.side_of).where(
    _MAIN.c.reason.not_in(_SITE_CLOSED)
)


def sides_to_check(
    connection: Connection, site_ids: Sequence[int], now: datetime, rediscover_days: float
) -> list[int]:
    rest = timedelta(days=rediscover_days)
    sides = _sides(connection, _OF_OPEN_SITES, site_ids)
    return [
        s.id for s in sides if not _is_dormant(s) or not timedelta() <= now - s.checked_at < rest
    ]


def jobs_for(connection: Connection, visits: Sequence[Visit], now: datetime) -> list[Job]:
    """A site's job names its other documents, and each of theirs says what the main one is."""
    addresses = defaultdict(list)
    for side in _sides(connection, _SIDES, [visit.site_id for visit in visits]):
        addresses[side.side_of].append(side.pinned_url)
    owners = load_visits(connection, sorted({v.side_of for v in visits if v.side_of}))
    memories = {owner.site_id: owner.memory for owner in owners}

    def job_of(visit: Visit) -> Job:
        if not visit.side_of:
            return replace(visit.job(now), siblings=tuple(addresses[visit.site_id]))
        side = Sibling(visit.pinned_url or "", visit.document_kind, visit.edition or "")
        return replace(visit.job(now), side=side, main_memory=memories[visit.side_of])

    return list(map(job_of, visits))


def _is_dormant(side: Row[Any]) -> bool:
    """Its link led to no document, or it has long been gone."""
    if side.due_at is None or side.state in (None, State.OK, State.NOT_ARABIC):
        return False
    never_was = side.state == State.NO_POLICY and not side.versions
    return bool(never_was or side.checked_at - side.state_since >= _PATIENCE)


def _sides(
    connection: Connection, query: Select[Any], site_ids: Sequence[int]
) -> Iterator[Row[Any]]:
    for start in range(0, len(site_ids), IDS_A_QUERY):
        some = site_ids[start : start + IDS_A_QUERY]
        yield from connection.execute(query.where(t.sites.c.side_of.in_(some)))
