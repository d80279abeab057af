"""Which messages wait in the outbox, which may be tried now, and taking one out or back."""

import hashlib
from collections.abc import Collection
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select, update

from db import tables as t
from documents.errors import InputError
from documents.messages import Message, translated
from monitor.alerts.addressing import TRIAL, audiences
from monitor.alerts.faults import OF_ALL_MAIL, Fault, explain_fault, rest_after
from monitor.settings import Settings
from monitor.store import Store

WAITING = t.outbox.c.sent_at.is_(None) & t.outbox.c.dropped_at.is_(None)
# Without the text, or the hash of the settings.
HEADINGS = select(*(c for c in t.outbox.c if c.name not in ("text", "html", "tried_with")))


def describe(mail: Row[Any], language: str = "en") -> dict[str, Any]:
    state = "sent" if mail.sent_at else mail.fault if mail.dropped_at else "waiting"
    cause = translated(explain_fault(mail.fault, mail.error), language)
    return mail._asdict() | {"state": state, "cause": cause or None}


def ready_to_try(store: Store, heeded: Collection[Fault]) -> tuple[list[int], str | None]:
    """Also returns the latest fault. Those that failed most go last, and so hold up no other."""
    with store.reading() as connection:
        query = HEADINGS.add_columns(t.outbox.c.tried_with).where(WAITING)
        waiting = connection.execute(query.order_by(*t.outbox.c["attempts", "id"])).all()
    resting = [mail for mail in waiting if mail.fault in heeded and _is_resting(store, mail)]
    for mail in resting:
        if mail.fault in OF_ALL_MAIL:
            return [], explain_fault(mail.fault, mail.error)
    held = {mail.id for mail in resting}
    cause = explain_fault(resting[0].fault, resting[0].error) if resting else None
    return [mail.id for mail in waiting if mail.id not in held], cause


def _is_resting(store: Store, mail: Row[Any]) -> bool:
    if (
        not mail.tried_at
        <= store.clock.now()
        < mail.tried_at + rest_after(mail.fault, mail.attempts)
    ):
        return False
    return not mail.tried_with or mail.tried_with == fingerprint(store.settings)


def fingerprint(settings: Settings) -> str:
    """Tells whether a refused setting has been changed since, without storing a password."""
    smtp = settings.alerts.smtp
    secrets = smtp.password, smtp.oauth.client_secret if smtp.oauth else smtp.password
    values = settings.alerts.sender, smtp, *(secret.get_secret_value() for secret in secrets)
    return _slow_hash(ascii(values))


@lru_cache(maxsize=1)
def _slow_hash(text: str) -> str:
    return hashlib.scrypt(text.encode(), salt=b"marsad mail", n=2**14, r=8, p=1, dklen=4).hex()


def drop_unlisted(store: Store) -> None:
    """Whether they were removed on the dashboard or from the settings."""
    with store.reading() as connection:
        listed = {
            (audience, person.email.lower())
            for name, people in audiences(store, connection).items()
            for person in people
            for audience in (name, None)  # older mail does not say whom it is for
        }
        waiting = connection.execute(HEADINGS.where(WAITING)).all()
    for mail in waiting:
        if mail.audience != TRIAL and (mail.audience, mail.recipient.lower()) not in listed:
            with store.writing() as connection:
                _drop(connection, store.clock.now(), Fault.UNLISTED, t.outbox.c.id == mail.id)


def cancel(store: Store, mail_id: int | None) -> int:
    """None stands for all that waits. Returns how many were cancelled."""
    chosen = [] if mail_id is None else [t.outbox.c.id == mail_id]
    with store.writing() as connection:
        count = _drop(connection, store.clock.now(), Fault.CANCELLED, *chosen)
    if chosen and not count:
        raise InputError(Message("message {number} is not waiting", number=mail_id))
    return count


def put_back(store: Store, mail_id: int) -> None:
    """A message that was refused or cancelled waits again."""
    dropped = update(t.outbox).filter_by(id=mail_id).where(t.outbox.c.dropped_at.is_not(None))
    with store.writing() as connection:
        cleared = dict.fromkeys(("dropped_at", "fault", "error"))
        if not connection.execute(dropped, cleared | {"attempts": 0}).rowcount:
            raise InputError(
                Message("message {number} was neither refused nor cancelled", number=mail_id)
            )


def _drop(connection: Connection, now: datetime, why: Fault, *chosen: ColumnElement[bool]) -> int:
    values = {"dropped_at": now, "fault": why, "error": None, "tried_with": None}
    return connection.execute(update(t.outbox).where(WAITING, *chosen), values).rowcount
