"""Writing a site's observations, whenever its inspections, policy or reviews change."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.inspections.records import decisions_in_force, load_history
from monitor.inspections.spells import Spell, spells_of
from monitor.inspections.third_parties import ThirdParties, third_parties
from monitor.store import Store

_RULES = 1  # raise it when the same records would give other observations


def rules_of(listed: ThirdParties) -> str:
    return hashlib.sha256(f"{_RULES} {listed.sha256}".encode()).hexdigest()


def follow_policies(texts: Texts, site_ids: Sequence[int]) -> None:
    """After the histories of these sites, or of their further documents, were written."""
    owners = select(func.coalesce(t.sites.c.side_of, t.sites.c.id)).where(
        t.sites.c.id.in_(site_ids)
    )
    inspected = select(t.inspected_sites.c.site_id).where(t.inspected_sites.c.site_id.in_(owners))
    for site_id in texts.connection.scalars(inspected).all():
        try:
            write_observations(texts, site_id)
        except InputError:  # a broken list must not cost a check. `marsad inspect` tells of it
            stale = t.inspected_sites.update().filter_by(site_id=site_id)
            texts.connection.execute(stale, {"rules": ""})


def write_observations(texts: Texts, site_id: int) -> list[Spell]:
    """Returns those that no reviewer has dismissed."""
    connection, listed = texts.connection, third_parties(texts.store.settings)
    visits, policies = load_history(texts, site_id, listed)
    if not visits:
        return []
    spells = spells_of(visits, policies)
    rows = [_row(connection, site_id, spell) for spell in spells]
    for table in (t.observations, t.inspected_sites):
        connection.execute(delete(table).filter_by(site_id=site_id))
    for row in {(row["key"], row["first_seen"]): row for row in rows}.values():
        connection.execute(insert(t.observations), row)
    standing = {"first_at": visits[0].at, "latest": visits[-1].id, "rules": rules_of(listed)}
    connection.execute(insert(t.inspected_sites), {"site_id": site_id} | standing)
    return [spell for spell, row in zip(spells, rows, strict=True) if row["status"] != "dismissed"]


def _row(connection: Connection, site_id: int, spell: Spell) -> dict[str, Any]:
    """A decision holds until the evidence has a subject that the reviewer did not see."""
    subjects = {each.subject for each in spell.evidence}
    decisions = reversed(decisions_in_force(connection, site_id, spell.key))
    holds = next((each.holds for each in decisions if subjects <= set(each.subjects)), None)
    return {
        "site_id": site_id,
        "key": spell.key,
        "first_seen": spell.first.at,
        "last_seen": spell.last.visit.at,
        "ended_at": spell.ended_at,
        "status": "dismissed" if holds is False else spell.status,
        "reviewed": holds is not None,
        "first_inspection": spell.first.visit.id,
        "version": spell.last.policy.version,
        "evidence": [each._asdict() for each in spell.evidence],
    }


def review_observation(
    store: Store,
    site_id: int,
    key: str,
    subjects: Collection[str],
    *,
    reviewer: str,
    holds: bool | None,
    note: str = "",
) -> None:
    """`subjects` are those that the reviewer saw. `holds=None` takes back the last decision."""
    with store.writing() as connection:
        hold_sites(connection, [site_id])
        if not connection.execute(
            select(t.observations).filter_by(site_id=site_id, key=key)
        ).first():
            raise InputError(Message("this site has no such observation"))
        if holds is None and not decisions_in_force(connection, site_id, key):
            raise InputError(Message("there is no decision on this observation to take back"))
        decision = {
            "reviewer": reviewer,
            "holds": holds,
            "subjects": sorted(subjects),
            "note": note,
        }
        about = {"site_id": site_id, "key": key, "at": store.clock.now()}
        connection.execute(insert(t.observation_reviews), about | decision)
        write_observations(Texts(store, connection), site_id)
