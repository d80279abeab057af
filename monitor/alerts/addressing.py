"""Who hears of each event, and when."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from db import tables as t
from monitor.alerts.events import DOUBT, OF_A_SITE
from monitor.settings.alerts import Recipient
from monitor.settings.cadence import next_time
from monitor.store import Store

WEEKLY_DIGEST = "0 8 * * sun"  # the start of the Saudi working week
RECIPIENTS, OPERATORS, TRIAL = "recipients", "operators", "trial"


def all_recipients(store: Store, connection: Connection) -> list[Recipient]:
    """Those in the settings, then those added in the dashboard."""
    stored = [Recipient(**row) for row in connection.execute(select(t.recipients)).mappings()]
    return store.settings.alerts.recipients + stored


def audiences(store: Store, connection: Connection) -> dict[str, list[Recipient]]:
    operators = store.settings.alerts.operators
    return {RECIPIENTS: all_recipients(store, connection), OPERATORS: operators}


def audience_of(kind: str) -> str:
    return RECIPIENTS if kind in OF_A_SITE else OPERATORS


def hears_of(person: Recipient, sector: str | None) -> bool:
    return not person.sectors or sector in (None, *person.sectors)


def address_events(store: Store, connection: Connection) -> None:
    events = connection.execute(
        select(*t.events.c["id", "kind"], t.sites.c.sector)
        .select_from(t.events.outerjoin(t.sites))
        .where(~t.events.c.addressed)
    ).all()
    listed, now = audiences(store, connection), store.clock.now()
    for event in events:
        people = [p for p in listed[audience_of(event.kind)] if p.digest or event.kind != DOUBT]
        if deliveries := list(_deliveries(event.id, event.sector, people, now)):
            connection.execute(insert(t.deliveries), deliveries)
        connection.execute(update(t.events).filter_by(id=event.id), {"addressed": True})


def _deliveries(
    event_id: int, sector: str | None, people: Sequence[Recipient], now: datetime
) -> Iterator[dict[str, object]]:
    """Someone who is listed twice hears once, at the earlier time."""
    reached: set[str] = set()
    for person in sorted(people, key=lambda person: person.digest):
        if hears_of(person, sector) and person.email.lower() not in reached:
            reached.add(person.email.lower())
            yield {
                "event_id": event_id,
                "email": person.email,
                "language": person.language,
                "not_before": next_time(WEEKLY_DIGEST, now) if person.digest else now,
            }
