"""Inspections and observations, as every interface shows them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, select

from crawler.sightings import Sighting
from db import tables as t
from monitor.history.views import select_status
from monitor.i18n.states import explain_reason
from monitor.inspections.catalogue import OBSERVATIONS
from monitor.inspections.records import own_sites, parties_by_page, sighting_of
from monitor.inspections.third_parties import Party, third_parties
from monitor.inspections.wording import describe
from monitor.settings import Settings

STANDS = t.observations.c.status == "open"


def select_observations(*conditions: ColumnElement[bool]) -> Select[Any]:
    """Newest first."""
    columns = t.observations.c
    query = select(t.observations, *t.sites.c["url", "name", "sector"]).join(t.sites)
    return query.where(*conditions).order_by(
        columns.first_seen.desc(), columns.site_id, columns.key
    )


def describe_observation(row: Row[Any], language: str) -> dict[str, Any]:
    named = ("site_id", "name", "url", "sector", "status", "reviewed", "version")
    dated = ("first_seen", "last_seen", "ended_at")
    own = {name: getattr(row, name) for name in (*named, *dated)}
    return own | describe(row.key, row.evidence, language)


def site_observations(
    connection: Connection, site_id: int, language: str, *conditions: ColumnElement[bool]
) -> list[dict[str, Any]]:
    """Those that have not ended first, in the catalogue's order."""
    rows = connection.execute(select_observations(t.sites.c.id == site_id, *conditions))
    ordered = sorted(rows, key=lambda row: (bool(row.ended_at), list(OBSERVATIONS).index(row.key)))
    return [describe_observation(row, language) for row in ordered]


def latest_inspection(
    settings: Settings, connection: Connection, site: Row[Any], language: str = "en"
) -> dict[str, Any]:
    """What the last visit that succeeded saw. `failure` tells of a later one that did not."""
    newest = select(t.inspections).filter_by(site_id=site.id).order_by(t.inspections.c.id.desc())
    last = connection.execute(newest.limit(1)).first()
    good = connection.execute(newest.filter_by(reason="").limit(1)).first()
    seen = sighting_of(good) if good else Sighting(())
    by_page = parties_by_page(seen, third_parties(settings), own_sites(connection, site.id))
    standing = site_observations(connection, site.id, language, t.observations.c.ended_at.is_(None))
    return {
        "url": site.url,
        "inspection": good and good.id,
        "inspected_at": good and good.at,
        "failure": explain_reason(last.reason, last.detail, language)
        if last and last.reason
        else None,
        "rendered": seen.rendered,
        "pages": [page.url for page in seen.pages],
        "third_parties": _by_host(party for parties in by_page.values() for party in parties),
        "cookies": [each._asdict() for each in seen.cookies],
        "storage": [each._asdict() for each in seen.storage],
        "banner": good and seen.banner,
        "forms": _forms(seen, _has_arabic_policy(connection, site.id)),
        "apps": list(seen.apps),
        "observations": [each["key"] for each in standing if each["status"] == "open"],
        "suspected": [each["key"] for each in standing if each["status"] == "suspected"],
        "evidence": standing,
    }


def _by_host(parties: Iterable[Party]) -> list[dict[str, Any]]:
    """A host that serves both a pixel and a widget is shown as an advertiser."""
    gravest_last = sorted(parties, key=lambda p: (p.category == "ad", p.category == "analytics"))
    once = sorted({party.host: party for party in gravest_last}.items())
    return [{"host": host, "company": p.company, "category": p.category} for host, p in once]


def _has_arabic_policy(connection: Connection, site_id: int) -> bool:
    return connection.execute(select_status(t.sites.c.id == site_id)).one().present is not None


def _forms(seen: Sighting, has_arabic_policy: bool) -> list[dict[str, Any]]:
    return [
        {
            "page": page.url,
            "fields": list(form.fields),
            "links_policy": page.links_policy if has_arabic_policy else page.policy_link != "none",
            "action": form.action,
            "over_tls": form.over_tls,
        }
        for page in seen.pages
        for form in page.forms
    ]


def screenshot_of(connection: Connection, inspection_id: int | None) -> bytes | None:
    picture: bytes | None = connection.scalar(
        select(t.screenshots.c.picture).filter_by(inspection_id=inspection_id)
    )
    return picture
