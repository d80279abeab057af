"""From events to sent mail, in steps that can each be cut short and repeated."""

import smtplib
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import make_msgid, parseaddr
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from db import tables as t
from db.locks import exclusive
from monitor.alerts import smtp
from monitor.alerts.addressing import address_events
from monitor.alerts.emails import Email, write_email
from monitor.alerts.events import OF_A_POLICY
from monitor.store import Store

_UNSENT = t.outbox.c.sent_at.is_(None)
_LONGEST_REST = timedelta(hours=1)


@dataclass(frozen=True)
class Posted:
    sent: int = 0
    waiting: int = 0
    error: str | None = None


def send_alerts(store: Store, retry_after: timedelta = timedelta()) -> Posted:
    """A message that failed waits `retry_after` for each of its attempts so far, up to an hour."""
    with exclusive(store.engine, "outbox"):
        with store.writing() as connection:
            address_events(store, connection)
            _write_due_letters(store, connection)
        return _send_waiting(store, retry_after)


def post(store: Store, connection: Connection, recipient: str, letter: Email) -> None:
    """The Message-ID is fixed here, so a message that is sent twice is known for the same one."""
    domain = parseaddr(store.settings.alerts.sender)[1].rpartition("@")[2]
    row = {"message_id": make_msgid(domain=domain), "created_at": store.clock.now()}
    connection.execute(insert(t.outbox), row | {"recipient": recipient} | letter._asdict())


def _write_due_letters(store: Store, connection: Connection) -> None:
    due = t.deliveries.c.not_before <= store.clock.now()
    rows = connection.execute(
        select(t.deliveries, t.events, *t.sites.c["name", "url", "sector"])
        .select_from(t.deliveries.join(t.events).outerjoin(t.sites))
        .where(due)
        .order_by(t.events.c.id)
    ).all()
    by_person: dict[str, list[tuple[Row[Any], dict[str, Any]]]] = defaultdict(list)
    for row in rows:
        if details := _less_dismissed(connection, row):
            by_person[row.email.lower()].append((row, details))
    for events in by_person.values():
        first = events[0][0]
        post(store, connection, first.email, write_email(store.settings, first.language, events))
    connection.execute(delete(t.deliveries).where(due))


def _less_dismissed(connection: Connection, event: Row[Any]) -> dict[str, Any] | None:
    """A reviewer may dismiss a regression while it waits for a digest."""
    details: dict[str, Any] = event.details
    if event.kind not in OF_A_POLICY:
        return details
    at = datetime.fromisoformat(details["first_seen"])
    query = select(t.changes.c.key).filter_by(site_id=event.site_id, at=at, status="dismissed")
    dismissed = set(connection.scalars(query))
    changes = [change for change in details["changes"] if change["key"] not in dismissed]
    return details | {"changes": changes} if changes else None


def _send_waiting(store: Store, retry_after: timedelta) -> Posted:
    options = store.settings.alerts
    with store.reading() as connection:
        # Those that failed most go last, so that one bad message cannot hold up the rest.
        order = (t.outbox.c.attempts, t.outbox.c.id)
        unsent = select(*t.outbox.c["id", "attempts", "tried_at"]).where(_UNSENT).order_by(*order)
        waiting = connection.execute(unsent).all()
    untried = [m.id for m in reversed(waiting) if _has_rested(m, retry_after, store.clock.now())]
    if not untried or not options.smtp.host:
        no_host = waiting and not options.smtp.host
        return Posted(0, len(waiting), "alerts.smtp.host is not set" if no_host else None)
    sent, error = 0, None
    try:
        with smtp.connect(options.smtp) as server:
            while untried:
                refusal = _send(store, server, untried[-1])
                _note_attempt(store, untried.pop(), refusal)
                sent, error = sent + (refusal is None), refusal or error
    except OSError as fault:
        error = smtp.explain(fault, options.smtp)
        if untried:
            _note_attempt(store, untried[-1], error)
    return Posted(sent, len(waiting) - sent, error if sent < len(waiting) else None)


def _has_rested(mail: Row[Any], retry_after: timedelta, now: datetime) -> bool:
    rest = min(retry_after * mail.attempts, _LONGEST_REST)
    return not rest or bool(now - mail.tried_at >= rest)


def _send(store: Store, server: smtplib.SMTP, mail_id: int) -> str | None:
    """Returns why the server refused this message, if it did."""
    with store.reading() as connection:
        mail = connection.execute(select(t.outbox).filter_by(id=mail_id)).one()
    try:
        server.send_message(smtp.message(store.settings.alerts.sender, mail))
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as refusal:
        return smtp.explain(refusal, store.settings.alerts.smtp)
    return None


def _note_attempt(store: Store, mail_id: int, error: str | None) -> None:
    now = store.clock.now()
    outcome = {"error": error, "tried_at": now, "sent_at": None if error else now}
    with store.writing() as connection:
        tried = update(t.outbox).filter_by(id=mail_id)
        connection.execute(tried.values(attempts=t.outbox.c.attempts + 1, **outcome))
