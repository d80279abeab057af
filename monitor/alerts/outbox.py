"""Sending what waits in the outbox, in steps that can each be cut short and repeated."""

import smtplib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, func, select, update

from db import tables as t
from db.locks import exclusive
from documents.messages import Message
from monitor.alerts import smtp
from monitor.alerts.faults import OF_ALL_MAIL, Fault, MailError
from monitor.alerts.mime import as_bytes
from monitor.alerts.waiting import WAITING, drop_unlisted, fingerprint, ready_to_try
from monitor.alerts.writing import write_emails
from monitor.store import Store

_NO_HOST = Message("alerts.smtp.host is not set")


@dataclass
class Posted:
    sent: int = 0
    waiting: int = 0
    error: str | None = None  # why something was not sent
    refused: int = 0  # for good
    failed: int = 0  # attempts of any kind

    def __str__(self) -> str:
        counts = f"Emails sent: {self.sent}. Waiting: {self.waiting}. Refused: {self.refused}."
        return f"{counts} {self.error or ''}".strip()


def send_alerts(store: Store) -> Posted:
    """Writes what is due and tries all that waits, unless the sign-in was refused just now."""
    write_emails(store)
    return send_waiting(store, rest_after=[Fault.SETUP])


def send_waiting(store: Store, rest_after: Collection[Fault] = ()) -> Posted:
    """Leaves the messages that are still resting after one of these faults."""
    posted = Posted()
    with exclusive(store.engine, "outbox"):
        drop_unlisted(store)
        ready, posted.error = ready_to_try(store, rest_after)
        if not store.settings.alerts.smtp.host:
            posted.error = _NO_HOST
        elif ready:
            _send_all(store, ready, posted)
        with store.reading() as connection:
            waiting = select(func.count()).select_from(t.outbox).where(WAITING)
            posted.waiting = connection.execute(waiting).scalar_one()
    posted.error = posted.error if posted.waiting or posted.refused else None
    return posted


def _send_all(store: Store, ready: Sequence[int], posted: Posted) -> None:
    try:
        with smtp.connect(store.settings) as server:
            for mail_id in ready:
                if not _send(store, server, mail_id, posted):
                    break
    except MailError as error:
        _note_failure(store, ready, error, posted)


def _send(store: Store, server: smtplib.SMTP, mail_id: int, posted: Posted) -> bool:
    """False if no other message would fare better."""
    with store.reading() as connection:
        mail = connection.execute(select(t.outbox).filter_by(id=mail_id).where(WAITING)).first()
    if mail is None:  # cancelled meanwhile
        return True
    try:
        smtp.send(
            server, store.settings, mail.recipient, as_bytes(store.settings.alerts.sender, mail)
        )
    except MailError as error:
        _note_failure(store, [mail_id], error, posted)
        return error.fault not in OF_ALL_MAIL
    _note_attempt(store, [mail_id], sent_at=store.clock.now(), dropped_at=None)
    posted.sent += 1
    return True


def _note_failure(store: Store, mail_ids: Sequence[int], error: MailError, posted: Posted) -> None:
    outcome: dict[str, object] = {"fault": error.fault, "error": error.detail}
    if error.fault is Fault.SETUP:
        outcome["tried_with"] = fingerprint(store.settings)
    if error.fault is Fault.REFUSED:
        outcome["dropped_at"] = store.clock.now()
        posted.refused += 1
    _note_attempt(store, mail_ids, **outcome)
    posted.failed += 1
    posted.error = error.args[0]


def _note_attempt(store: Store, mail_ids: Sequence[int], **outcome: object) -> None:
    values: dict[str, object] = {"attempts": t.outbox.c.attempts + 1, "tried_at": store.clock.now()}
    values |= dict.fromkeys(("fault", "error", "tried_with")) | outcome
    tried = update(t.outbox).where(t.outbox.c.id == bindparam("mail")).values(values)
    with store.writing() as connection:
        connection.execute(tried, [{"mail": mail_id} for mail_id in mail_ids])
