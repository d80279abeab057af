"""Searching the Wayback Machine site by site. A run that is stopped resumes where it ended."""

from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from crawler.reasons import Failure
from db import tables as t
from db.locks import exclusive
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import State
from monitor.backfill.client import Client, Stop, Unanswered, Watcher, cause_of
from monitor.backfill.totals import Totals
from monitor.backfill.tracing import trace
from monitor.backfill.wayback_archive import WaybackArchive
from monitor.backfill.withdrawing import withdraw_unproved_absences
from monitor.history.timeline import LIVE
from monitor.history.views import IS_SITE
from monitor.pipeline.imports import Source
from monitor.runtime.progress import Progress, silent
from monitor.sites.addresses import site_key
from monitor.sites.registry import Site
from monitor.store import Store
from monitor.trends.periods import Period, periods

FIRST_MONTH = date(2021, 1, 1)
_SITES_FAILING_RUNNING = 3


def import_wayback(
    store: Store,
    chosen: Sequence[ColumnElement[bool]] = (),
    first: date | None = None,
    last: date | None = None,
    again: bool = False,
    progress: Progress = silent,
    author: str = "",
    watcher: Watcher | None = None,
) -> Totals:
    """Months in which a site was searched for before are skipped, unless `again`."""
    now, totals, source = store.clock.now(), Totals(), Source(author)
    months = periods("month", first or FIRST_MONTH, last or now.date(), now)
    if not months:
        raise InputError(Message("the first month is after the last, or in the future"))
    with store.reading() as connection:
        listed = select(t.sites).where(IS_SITE, t.sites.c.archived_at.is_(None), *chosen)
        sites = connection.execute(listed.order_by(t.sites.c.id)).all()
    if not sites:
        raise InputError(Message("there is no such site to search for; see `marsad sites list`"))
    with (
        exclusive(store.engine, "wayback", _refuse_a_second_run),
        Client(store.settings.crawl, store.clock, watcher or Watcher()) as client,
        progress("Searching the archive") as report,
    ):
        failing = 0
        try:
            for done, site in enumerate(sites, 1):
                faults = _search(store, client, site, months, again, totals, source)
                totals.faults += [
                    Message("{subject}: {detail}", subject=site.url, detail=f) for f in faults[:1]
                ]
                failing = failing + 1 if faults else 0
                if failing == _SITES_FAILING_RUNNING:
                    raise Stop(Message("the archive is not answering"))
                report(done, len(sites))
        except Stop as stop:
            url, cause = store.settings.backfill.wayback_url, stop.args[0]
            totals.faults.append(Message("Stopped at {url}: {cause}", url=url, cause=cause))
    return totals


def _refuse_a_second_run() -> None:
    raise InputError(
        Message("another search is running, and two would pass the archive's rate limit")
    )


def _search(
    store: Store,
    client: Client,
    site: Site,
    months: list[Period],
    again: bool,
    totals: Totals,
    source: Source,
) -> list[str]:
    """Returns its faults. With any, the site is not noted as searched."""
    with store.reading() as connection:
        months = months if again else _unsearched(connection, site.id, months)
        homes, policy_today = _homes(connection, site), _policy_today(connection, site.id)
    if not months:
        return []
    with store.writing() as connection:
        connection.execute(delete(t.wayback_searches).filter_by(site_id=site.id, proved=False))
    options, first, last = store.settings.backfill, months[0].start, months[-1].end
    archive = WaybackArchive(client, options, (first, last), policy_today)
    try:
        captures = trace(archive, site, homes, timedelta(days=options.window_days))
    except (Unanswered, Failure) as error:
        return archive.faults or [cause_of(error)]
    within = [capture for capture in captures if first <= capture.at <= last]
    totals.store(store, source, site.id, within, whole=not archive.faults)
    totals.excluded += [site.url] * archive.is_excluded
    if not archive.faults:
        absences = [each.at for each in within if each.reading.state is State.NO_POLICY]
        withdraw_unproved_absences(store, site.id, (first, last), absences, source.author)
        with store.writing() as connection:
            searched = {"site_id": site.id, "starts": first, "ends": last, "proved": True}
            connection.execute(insert(t.wayback_searches), searched)
    return archive.faults


def _unsearched(connection: Connection, site_id: int, months: list[Period]) -> list[Period]:
    proved = select(t.wayback_searches).filter_by(site_id=site_id, proved=True)
    searches = connection.execute(proved).all()
    return [m for m in months if not any(s.starts <= m.start <= s.ends for s in searches)]


def _homes(connection: Connection, site: Site) -> list[str]:
    """Today's address, and those that it moved from."""
    keys = connection.execute(select(t.site_keys).filter_by(site_id=site.id).order_by("host"))
    today = site_key(site.url).host
    return [site.url, *(f"https://{key.host}/{key.shop}" for key in keys if key.host != today)]


def _policy_today(connection: Connection, site_id: int) -> str | None:
    found = select(t.checks.c.policy_url).filter_by(site_id=site_id, origin=LIVE)
    latest = found.where(t.checks.c.policy_url.is_not(None)).order_by(t.checks.c.at.desc())
    url: str | None = connection.scalar(latest.limit(1))
    return url
