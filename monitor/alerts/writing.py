"""From events to messages in the outbox: one for each person."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from email.utils import make_msgid
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from db import tables as t
from db.locks import exclusive
from monitor.alerts.addressing import (
    OPERATORS,
    RECIPIENTS,
    WEEKLY_DIGEST,
    address_events,
    audience_of,
    audiences,
    hears_of,
)
from monitor.alerts.emails import Email, Event, write_email
from monitor.alerts.events import OBSERVATION, OF_A_POLICY
from monitor.history.side_documents import ABOUT_A_DOCUMENT
from monitor.settings.cadence import next_time
from monitor.store import Store


def write_emails(store: Store) -> None:
    """Of the events that nobody has been told of, and the digests that are due."""
    with exclusive(store.engine, "writing"), store.writing() as connection:
        address_events(store, connection)
        _write_due(store, connection)


def write_digests(store: Store) -> None:
    """A pass may be running, so its events are left for the one email at its end."""
    with exclusive(store.engine, "writing"), store.writing() as connection:
        _write_due(store, connection)


def post(store: Store, connection: Connection, recipient: str, email: Email, audience: str) -> int:
    """The Message-ID is fixed here, so a message that is sent twice is known for the same one."""
    domain = store.settings.alerts.sender_address.rpartition("@")[2]
    row = {"message_id": make_msgid(domain=domain), "created_at": store.clock.now()}
    row |= {"recipient": recipient, "audience": audience} | email._asdict()
    mail_id: int = connection.execute(insert(t.outbox).returning(t.outbox.c.id), row).scalar_one()
    return mail_id


def _write_due(store: Store, connection: Connection) -> None:
    now, not_before = store.clock.now(), t.deliveries.c.not_before
    # Only a clock that ran fast can have put one beyond the next digest.
    due = (not_before <= now) | (not_before > next_time(WEEKLY_DIGEST, now))
    rows = connection.execute(
        select(t.deliveries, t.events, *t.sites.c["name", "url", "sector"], *ABOUT_A_DOCUMENT)
        .select_from(t.deliveries.join(t.events).outerjoin(t.sites))
        .where(due)
        .order_by(t.events.c.id)
    ).all()
    for events in _by_person(store, connection, rows).values():
        first, meant_for = events[0][0], {audience_of(row.kind) for row, _ in events}
        email = write_email(store.settings, first.language, events)
        audience = RECIPIENTS if RECIPIENTS in meant_for else OPERATORS
        post(store, connection, first.email, email, audience)
    connection.execute(delete(t.deliveries).where(due))


def _by_person(
    store: Store, connection: Connection, rows: Sequence[Row[Any]]
) -> dict[str, list[Event]]:
    """Someone may have left the list, or a sector, while a digest waited."""
    listed = audiences(store, connection)
    by_person: dict[str, list[Event]] = defaultdict(list)
    for row in rows:
        address = row.email.lower()
        entries = (
            person for person in listed[audience_of(row.kind)] if person.email.lower() == address
        )
        still_hears = any(hears_of(person, row.sector) for person in entries)
        if still_hears and (details := _less_dismissed(connection, row)):
            by_person[address].append((row, details))
    return by_person


def _less_dismissed(connection: Connection, event: Row[Any]) -> dict[str, Any] | None:
    """A reviewer may dismiss a regression while it waits for a digest."""
    details: dict[str, Any] = event.details
    if event.kind == OBSERVATION:
        waved = select(t.observations.c.key).filter_by(site_id=event.site_id, status="dismissed")
        keys = set(connection.scalars(waved.where(t.observations.c.last_seen >= event.at)))
        told = {key: seen for key, seen in details["observations"].items() if key not in keys}
        return {"observations": told} if told else None
    if event.kind not in OF_A_POLICY:
        return details
    at = datetime.fromisoformat(details["first_seen"])
    query = select(t.changes.c.key).filter_by(site_id=event.site_id, at=at, status="dismissed")
    dismissed = set(connection.scalars(query))
    changes = [change for change in details["changes"] if change["key"] not in dismissed]
    return details | {"changes": changes} if changes else None
