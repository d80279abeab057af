"""A site's stored inspections, policies and reviews, as `spells` takes them."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, func, select

from classifier.practices import practices_of
from crawler.sightings import Sighting
from db import tables as t
from monitor.history.spans import Lens
from monitor.history.texts import Texts
from monitor.history.timeline import Standing
from monitor.inspections.judging import Policy, Visit
from monitor.inspections.notices import with_notices
from monitor.inspections.third_parties import Party, ThirdParties

Policies = list[tuple[datetime, Policy]]


def load_inspections(connection: Connection, site_id: int) -> Sequence[Row[Any]]:
    """Those that succeeded, oldest first."""
    query = select(t.inspections).filter_by(site_id=site_id, reason="").order_by("at", "id")
    return connection.execute(query).all()


def failed_visits(connection: Connection, site_ids: Sequence[int]) -> int:
    """At how many of these sites the latest inspection failed."""
    own = t.inspections.c
    latest = select(func.max(own.id)).where(own.site_id.in_(site_ids)).group_by(own.site_id)
    failed = select(func.count()).where(own.id.in_(latest), own.reason != "")
    return connection.execute(failed).scalar_one()


def sighting_of(inspection: Row[Any]) -> Sighting:
    return Sighting.from_json(inspection.seen)


def own_sites(connection: Connection, site_id: int) -> list[str]:
    """Its address, and those of its organisation's other sites."""
    owner = select(t.sites.c.organisation).filter_by(id=site_id).scalar_subquery()
    related = (t.sites.c.id == site_id) | (t.sites.c.organisation == owner)
    return list(connection.scalars(select(t.sites.c.url).where(related)))


def parties_by_page(
    seen: Sighting, listed: ThirdParties, own: Sequence[str]
) -> dict[str, list[Party]]:
    return {page.url: list(listed.on(page, own)) for page in seen.pages}


def load_history(texts: Texts, site_id: int, listed: ThirdParties) -> tuple[list[Visit], Policies]:
    rows, own = load_inspections(texts.connection, site_id), own_sites(texts.connection, site_id)
    policies = list(_policies(texts, site_id, rows[0].at)) if rows else []
    policies = list(with_notices(texts, site_id, policies))
    visits = []
    for row in rows:
        seen = sighting_of(row)
        then = next((policy for at, policy in reversed(policies) if at <= row.at), Policy())
        visits.append(
            Visit(row.id, row.at, row.url, seen, parties_by_page(seen, listed, own), then)
        )
    return visits, policies


def _policies(texts: Texts, site_id: int, since: datetime) -> Iterator[tuple[datetime, Policy]]:
    """As trends count them, so a failed check leaves the last good version standing."""
    texts, spans, versions = texts.of_site(site_id), t.spans.c, t.versions.c
    of_the_span = (versions.site_id == spans.site_id) & (versions.number == spans.version)
    query = (
        select(*spans["starts", "standing", "version"], *versions["era", "policy_url", "document"])
        .select_from(t.spans.outerjoin(t.versions, of_the_span))
        .where(spans.site_id == site_id, spans.lenses.bitwise_and(Lens().bit) > 0)
        .where(spans.ends.is_(None) | (spans.ends > int(since.timestamp())))
    )
    for row in texts.connection.execute(query.order_by(spans.starts)).all():
        sha256 = row.document
        said = practices_of(texts.document(sha256), texts.assessment(sha256)) if sha256 else None
        policy = Policy(Standing(row.standing), row.version, row.era, row.policy_url, said)
        yield datetime.fromtimestamp(row.starts, UTC), policy


def decisions_in_force(connection: Connection, site_id: int, key: str) -> list[Row[Any]]:
    """Oldest first, less those that were taken back."""
    query = select(t.observation_reviews).filter_by(site_id=site_id, key=key).order_by("id")
    decisions: list[Row[Any]] = []
    for review in connection.execute(query):
        decisions = decisions[:-1] if review.holds is None else [*decisions, review]
    return decisions
