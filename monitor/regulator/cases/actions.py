"""Opening a case, and what people then do to it. Every step leaves a note."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.case_log import ACTIVE, write_note
from monitor.history.gaps import ITEMS, Status, gap_keys, gap_rows, standings, usual_keys
from monitor.settings.sectors import bare_name
from monitor.sites.registry import find_site
from monitor.store import Store
from monitor.trends.periods import end_of_day

_LONGEST_FIELD = 200
_TEXT_FIELDS = {"owner": Message("owner"), "reference": Message("reference")}


@dataclass(frozen=True)
class Details:
    """None leaves what is stored."""

    owner: str | None = None
    reference: str | None = None
    deadline: date | None = None


def organisation_of(connection: Connection, subject: str) -> tuple[str, list[Status]]:
    """The name and listed sites of an organisation, given its name or the address of one site."""
    listed = t.sites.c.archived_at.is_(None)
    sites = connection.execute(select(*t.sites.c["id", "name", "organisation"]).where(listed)).all()

    def owned_by(name: str | None) -> list[Row[Any]]:
        wanted = bare_name(name or "")
        return [site for site in sites if wanted and bare_name(site.organisation or "") == wanted]

    if not (members := owned_by(subject)):
        named = [site for site in sites if site.name == subject.strip()]
        site = named[0] if len(named) == 1 else _site_at(connection, subject)
        members = owned_by(site.organisation) or [site]
    found = standings(connection, t.sites.c.id.in_([site.id for site in members]), listed)
    if not found:
        raise InputError(Message("{site} is archived, so it could not be rechecked", site=subject))
    return found[0].organisation or found[0].name, found


def _site_at(connection: Connection, subject: str) -> Row[Any]:
    try:
        return find_site(connection, subject)
    except InputError:
        raise InputError(
            Message('"{text}" is no listed site or organisation', text=subject)
        ) from None


def open_case(
    store: Store, subject: str, details: Details, author: str, keys: Sequence[str] = ()
) -> int:
    """With the gaps in `keys` wherever its sites have them, else the usual ones."""
    if unknown := [key for key in keys if key not in ITEMS]:
        raise InputError(
            Message(
                '"{key}" is not a gap; they are {known}', key=unknown[0], known=", ".join(ITEMS)
            )
        )
    if not details.deadline:
        raise InputError(Message("a case needs a deadline"))
    now = store.clock.now()
    with store.writing() as connection:
        name, sites = organisation_of(connection, subject)
        gaps = [
            gap
            for site in sites
            for gap in gap_rows(
                connection, site, [k for k in gap_keys(site) if k in (keys or usual_keys(site))]
            )
        ]
        if absent := set(keys) - {gap["key"] for gap in gaps}:
            raise InputError(
                Message('no site of {name} has the gap "{key}"', name=name, key=min(absent))
            )
        if not gaps:
            raise InputError(
                Message(
                    "no gap is on record for {name}, so there is nothing to follow up", name=name
                )
            )
        blank = {"organisation": name, "owner": "", "reference": "", "opened_at": now}
        added = insert(t.cases).returning(t.cases.c.id)
        case_id: int = connection.scalars(added, blank | _values(details, now)).one()
        connection.execute(insert(t.case_gaps), [gap | {"case_id": case_id} for gap in gaps])
        write_note(connection, case_id, now, author, "open")
    return case_id


def change_case(store: Store, case_id: int, details: Details, author: str) -> None:
    """A new deadline opens the case again."""
    now = store.clock.now()
    with store.writing() as connection:
        case = find_case(connection, case_id)
        if details.deadline and end_of_day(details.deadline) == case.deadline:
            details = Details(details.owner, details.reference)
        values = {k: v for k, v in _values(details, now).items() if v != getattr(case, k)}
        if values:
            connection.execute(update(t.cases).filter_by(id=case_id), values)
        for field in ("owner", "reference", "deadline"):
            if field in values:
                write_note(connection, case_id, now, author, field, str(getattr(details, field)))
        if "deadline" in values:
            connection.execute(update(t.case_gaps).filter_by(case_id=case_id), {"outcome": None})


def add_note(store: Store, case_id: int, author: str, text: str) -> None:
    if not text.strip():
        raise InputError(Message("the note is empty"))
    with store.writing() as connection:
        write_note(
            connection, find_case(connection, case_id).id, store.clock.now(), author, "note", text
        )


def close_case(store: Store, case_id: int, author: str, reason: str = "") -> None:
    with store.writing() as connection:
        if find_case(connection, case_id).status not in ACTIVE:
            raise InputError(Message("case {number} has ended already", number=case_id))
        connection.execute(update(t.cases).filter_by(id=case_id), {"status": "closed"})
        write_note(connection, case_id, store.clock.now(), author, "closed", reason)


def find_case(connection: Connection, case_id: int) -> Row[Any]:
    query = select(t.cases).filter_by(id=case_id)
    if 0 < case_id < 2**31 and (case := connection.execute(query).first()):
        return case
    raise InputError(Message("there is no case {number}", number=case_id))


def _values(details: Details, now: datetime) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field, title in _TEXT_FIELDS.items():
        if (text := getattr(details, field)) is not None:
            if len(text) > _LONGEST_FIELD or "\0" in text:
                raise InputError(
                    Message(
                        "the {field} must be text of up to {n} character",
                        plural="the {field} must be text of up to {n} characters",
                        field=title,
                        n=_LONGEST_FIELD,
                    )
                )
            values[field] = " ".join(text.split())
    if details.deadline:
        if end_of_day(details.deadline) < now:
            raise InputError(Message("the deadline, {day}, has passed", day=details.deadline))
        values |= {"deadline": end_of_day(details.deadline), "status": "open"}
    return values
