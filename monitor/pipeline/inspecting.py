"""Inspecting sites: read their policies, visit them, confirm what is new, and tell people."""

from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select

from crawler.crawl import crawl, kept_warm
from crawler.jobs import Job, Result
from db import tables as t
from db.locks import exclusive
from monitor.alerts.events import OBSERVATION, add_event
from monitor.alerts.outbox import send_alerts
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.history.views import IS_SITE, SITES_NOW
from monitor.inspections.storing import rules_of, write_observations
from monitor.inspections.third_parties import third_parties
from monitor.pipeline.editions import bring_site_up_to_date
from monitor.pipeline.passes import run_pass
from monitor.pipeline.visits import FAILURES
from monitor.runtime.progress import Progress, silent
from monitor.settings.cadence import next_time
from monitor.store import Store

Conditions = Sequence[ColumnElement[bool]]
_NEVER_CHECKED = t.sites.c.id.not_in(select(t.summaries.c.site_id))
_SUSPECTED = t.sites.c.id.in_(select(t.observations.c.site_id).filter_by(status="suspected"))
_ANSWERING = select(*t.summaries.c["site_id", "state_since"]).where(
    t.summaries.c.state.not_in(FAILURES)
)
_SITES = (
    select(
        *t.sites.c["id", "url"],
        t.visits.c.memory,
        func.coalesce(t.summaries.c.policy_url, t.versions.c.policy_url).label("policy_url"),
    )
    .select_from(SITES_NOW.join(t.visits, t.visits.c.site_id == t.sites.c.id))
    .where(IS_SITE, t.sites.c.archived_at.is_(None))
    .order_by(t.sites.c.id)
)


def inspect_sites(
    store: Store,
    chosen: Conditions = (),
    progress: Progress = silent,
    on_wait: Callable[[], None] = lambda: None,
) -> list[int]:
    """The listed sites that meet the conditions, due or not. Returns their ids."""
    follow_the_list(store)
    with kept_warm():
        # A policy is read again before anything is confirmed: it may have changed with the site.
        run_pass(store, [*chosen, _NEVER_CHECKED | _SUSPECTED], progress, on_wait)
        site_ids = _visit(store, chosen, progress, on_wait)
        if _sites(store, suspects := [*chosen, _SUSPECTED]):
            store.clock.wait(store.settings.crawl.confirm_seconds)
            run_pass(store, suspects, progress, on_wait)
            _visit(store, suspects, progress, on_wait)
    send_alerts(store)
    return site_ids


def due_for_inspection(store: Store) -> list[int]:
    """None while a new site waits for its first check. Those with something to confirm lead."""
    options, now, visits = store.settings.inspections, store.clock.now(), t.inspections.c
    latest = select(func.max(visits.id)).group_by(visits.site_id)
    suspects = select(t.observations).filter_by(status="suspected").order_by("first_seen")
    with store.reading() as connection:
        rows = connection.execute(
            select(*visits["site_id", "at", "reason"]).where(visits.id.in_(latest))
        )
        last = {row.site_id: row for row in rows}
        suspected = {row.site_id: row.first_seen for row in connection.execute(suspects)}
        listed = select(t.sites.c.id).where(IS_SITE, t.sites.c.archived_at.is_(None))
        if connection.scalar(listed.where(_NEVER_CHECKED).limit(1)):
            return []
        site_ids = connection.scalars(listed.order_by(t.sites.c.id)).all()
        answers_since = {row.site_id: row.state_since for row in connection.execute(_ANSWERING)}

    def is_due(site_id: int) -> bool:
        if not (visit := last.get(site_id)) or visit.at > now:  # the latter by a fast clock
            return True
        if site_id in suspected and visit.at <= suspected[site_id] <= now:
            return True
        if visit.reason and visit.at < answers_since.get(site_id, visit.at) <= now:
            return True
        cadence = options.retry if visit.reason or site_id in suspected else options.schedule
        return next_time(cadence, visit.at) <= now

    return sorted(filter(is_due, site_ids), key=lambda site_id: site_id not in suspected)


def follow_the_list(store: Store) -> None:
    """A new list of third parties, or new rules, apply to all past visits, and raise no alert."""
    stale = t.inspected_sites.c.rules != rules_of(third_parties(store.settings))
    with store.reading() as connection:
        site_ids = connection.scalars(select(t.inspected_sites.c.site_id).where(stale)).all()
    for site_id in site_ids:
        with store.writing() as connection:
            hold_sites(connection, [site_id])
            write_observations(Texts(store, connection), site_id)


def _sites(store: Store, chosen: Conditions) -> dict[int, Row[Any]]:
    with store.reading() as connection:
        return {site.id: site for site in connection.execute(_SITES.where(*chosen))}


def _visit(
    store: Store, chosen: Conditions, progress: Progress, on_wait: Callable[[], None]
) -> list[int]:
    """Under the lock of passes, so that a site's pacing holds."""
    with exclusive(store.engine, "pass", on_wait):
        if not (sites := _sites(store, chosen)):
            return []
        jobs = [_job(site, store.clock.now()) for site in sites.values()]
        with (
            closing(crawl(jobs, store.settings.crawl)) as results,
            progress("Inspecting") as report,
        ):
            for done, result in enumerate(results, 1):
                bring_site_up_to_date(store, result.site_id)
                record_inspection(store, sites[result.site_id].url, result)
                report(done, len(jobs))
    return list(sites)


def _job(site: Row[Any], now: datetime) -> Job:
    return Job(site.id, site.url, now, site.policy_url, site.memory, spider="inspections")


def record_inspection(store: Store, url: str, result: Result) -> None:
    """In one transaction, with the event of whatever it confirms."""
    site_id, seen, now = result.site_id, result.seen, store.clock.now()
    row = {"site_id": site_id, "at": now, "url": url, "seen": seen and seen.to_json()}
    row |= {"reason": result.reading.reason, "detail": result.reading.detail.replace("\0", "")}
    with store.writing() as connection:
        hold_sites(connection, [site_id])
        number = connection.scalars(insert(t.inspections).returning(t.inspections.c.id), row).one()
        if not seen:
            return
        spells = write_observations(Texts(store, connection), site_id)
        _keep_screenshot(connection, site_id, number, result.screenshot)
        if news := [spell for spell in spells if spell.is_new and spell.confirmed_by == number]:
            told = {spell.key: [each._asdict() for each in spell.evidence] for spell in news}
            add_event(connection, OBSERVATION, now, site_id, observations=told)


def _keep_screenshot(connection: Connection, site_id: int, number: int, picture: bytes) -> None:
    own = select(t.inspections.c.id).filter_by(site_id=site_id)
    began_one = select(t.observations.c.first_inspection).filter_by(site_id=site_id)
    of = t.screenshots.c.inspection_id
    connection.execute(delete(t.screenshots).where(of.in_(own), of.not_in(began_one)))
    if picture:
        connection.execute(insert(t.screenshots), {"inspection_id": number, "picture": picture})
