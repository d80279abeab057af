"""What people do to a case. Every step leaves a note."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.case_log import ACTIVE, write_note
from monitor.store import Store
from monitor.trends.periods import end_of_day

_LONGEST_FIELD = 200
_TEXT_FIELDS = {"owner": Message("owner"), "reference": Message("reference")}
_SENT_TWICE = timedelta(minutes=1)  # the same note again within this time is a slip


@dataclass(frozen=True)
class Details:
    """None leaves what is stored."""

    owner: str | None = None
    reference: str | None = None
    deadline: date | None = None


def change_case(
    store: Store, case_id: int, details: Details, author: str, seen: int | None = None
) -> None:
    """A new deadline opens the case again. `seen` is the revision that the person had in view."""
    now = store.clock.now()
    with store.writing() as connection:
        case = find_case(connection, case_id, to_change=True)
        if details.deadline and end_of_day(details.deadline) == case.deadline:
            details = replace(details, deadline=None)
        if details.deadline:  # before it is refused as past, which would hide the cause
            _refuse_if_stale(connection, case_id, seen)
        values = {k: v for k, v in checked_values(details, now).items() if v != getattr(case, k)}
        if values:
            _refuse_if_stale(connection, case_id, seen)
            connection.execute(update(t.cases).filter_by(id=case_id), values)
        for field in ("owner", "reference", "deadline"):
            if field in values:
                write_note(connection, case_id, now, author, field, str(getattr(details, field)))
        if "deadline" in values:
            connection.execute(update(t.case_gaps).filter_by(case_id=case_id), {"outcome": None})


def add_note(store: Store, case_id: int, author: str, text: str) -> None:
    if not text.strip():
        raise InputError(Message("the note is empty"))
    now = store.clock.now()
    same = select(t.case_notes).filter_by(case_id=case_id, author=author, kind="note")
    with store.writing() as connection:
        find_case(connection, case_id, to_change=True)
        lately = connection.execute(same.where(t.case_notes.c.at > now - _SENT_TWICE))
        if text.strip() not in [note.text for note in lately]:
            write_note(connection, case_id, now, author, "note", text)


def close_case(
    store: Store, case_id: int, author: str, reason: str = "", seen: int | None = None
) -> None:
    with store.writing() as connection:
        status = find_case(connection, case_id, to_change=True).status
        if status == "closed" and seen is not None:  # the form was sent twice
            return
        if status not in ACTIVE:
            raise InputError(Message("case {number} has ended already", number=case_id))
        _refuse_if_stale(connection, case_id, seen)
        mark_closed(connection, case_id, store.clock.now(), author, reason)


def mark_closed(
    connection: Connection, case_id: int, now: datetime, author: str, reason: str
) -> None:
    connection.execute(update(t.cases).filter_by(id=case_id), {"status": "closed"})
    write_note(connection, case_id, now, author, "closed", reason)


def find_case(connection: Connection, case_id: int, to_change: bool = False) -> Row[Any]:
    query = select(t.cases).filter_by(id=case_id)
    query = query.with_for_update() if to_change else query
    if 0 < case_id < 2**31 and (case := connection.execute(query).first()):
        return case
    raise InputError(Message("there is no case {number}", number=case_id))


def sweep_of(connection: Connection, case_id: int) -> int | None:
    number: int | None = connection.scalar(
        select(t.sweep_cases.c.sweep_id).filter_by(case_id=case_id)
    )
    return number


def revision_of(connection: Connection, case_id: int) -> int:
    """It rises whenever the case's details or status change."""
    steps = select(func.count()).select_from(t.case_notes).filter_by(case_id=case_id)
    return connection.execute(steps.where(t.case_notes.c.kind != "note")).scalar_one()


def _refuse_if_stale(connection: Connection, case_id: int, seen: int | None) -> None:
    if seen is not None and seen != revision_of(connection, case_id):
        raise InputError(
            Message(
                "case {number} has changed since this page was opened, so nothing was saved; "
                "reload it, and make your change again",
                number=case_id,
            )
        )


def checked_values(details: Details, now: datetime) -> dict[str, Any]:
    values: dict[str, Any] = {
        field: one_line(text, title)
        for field, title in _TEXT_FIELDS.items()
        if (text := getattr(details, field)) is not None
    }
    if details.deadline:
        if end_of_day(details.deadline) < now:
            raise InputError(Message("the deadline, {day}, has passed", day=details.deadline))
        values |= {"deadline": end_of_day(details.deadline), "status": "open"}
    return values


def one_line(text: str, field: Message) -> str:
    if len(text) > _LONGEST_FIELD or "\0" in text:
        raise InputError(
            Message(
                "the {field} must be text of up to {n} character",
                plural="the {field} must be text of up to {n} characters",
                field=field,
                n=_LONGEST_FIELD,
            )
        )
    return " ".join(text.split())
