"""The evidence that no policy was found: the home page, its screenshot, and each address tried."""

import hashlib
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select, update

from crawler.crawl import crawl
from crawler.jobs import Job
from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part, State
from monitor.history.changes import GONE
from monitor.history.gap_records import load_gaps
from monitor.history.gaps import SiteGaps
from monitor.history.timeline import LIVE
from monitor.regulator.evidence.warc import Kept
from monitor.store import Store

_SEARCHES = t.fruitless_searches


class Search(NamedTuple):
    at: datetime
    trail: Sequence[Sequence[str]]
    home: Kept | None = None
    screenshot: bytes | None = None  # JPEG
    screenshot_at: datetime | None = None


def last_search(connection: Connection, gaps: SiteGaps) -> Search | None:
    """None for a site that has a policy, or that no visit has searched."""
    if not _has_no_policy(gaps):
        return None
    site = gaps.site
    if row := connection.execute(select(_SEARCHES).filter_by(site_id=site.id)).first():
        home = Kept("", row.at, LIVE, row.sha256, _home_page(row))
        return Search(row.at, row.trail, home, row.screenshot, row.screenshot_at)
    trail = connection.scalar(select(t.visits.c.trail).filter_by(site_id=site.id))
    is_of_this_check = site.state == State.NO_POLICY and site.origin == LIVE
    return Search(site.checked_at, trail) if trail and is_of_this_check else None


def take_screenshots(store: Store, site_ids: Collection[int]) -> None:
    """Of the stored home pages that have none. A browser is too dear to use at every check."""
    unseen = select(_SEARCHES).where(_SEARCHES.c.site_id.in_(site_ids))
    with store.reading() as connection:
        found = connection.execute(unseen.where(_SEARCHES.c.screenshot.is_(None))).all()
        sites = load_gaps(connection, t.sites.c.id.in_([row.site_id for row in found]))
    rows = {row.site_id: row for row in found if _has_no_policy(sites[row.site_id])}
    now = store.clock.now()
    jobs = [Job(i, row.url, now, screenshot_of=_home_page(row)) for i, row in rows.items()]
    for result in crawl(jobs, store.settings.crawl) if jobs else ():
        if result.screenshot:
            same = update(_SEARCHES).filter_by(site_id=result.site_id, at=rows[result.site_id].at)
            with store.writing() as connection:
                connection.execute(same, {"screenshot": result.screenshot, "screenshot_at": now})


def _has_no_policy(gaps: SiteGaps) -> bool:
    return gaps.keys == [GONE] or gaps.site.state == State.NO_POLICY


def _home_page(row: Row[Any]) -> Part:
    with suppress(zlib.error):
        if hashlib.sha256(body := zlib.decompress(row.compressed)).hexdigest() == row.sha256:
            return Part(row.url, body, row.headers)
    raise InputError(
        Message("the stored copy of {url} is damaged; check the site again", url=row.url)
    )
