"""The record of an audit's labels: each sheet or label taken in, and each withdrawal."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.research.audits.questions import blind_items, reviewer_name
from monitor.research.audits.sampling import find_audit
from monitor.store import Store

Entry = Row[Any]
_LINES = Path(__file__).with_name("criteria.tsv").read_text("utf-8").splitlines()
# When a finding is present, in the words that reviewers are given.
CRITERIA = {
    row["key"]: Message(row["english"], context="criteria")
    for row in csv.DictReader(_LINES, delimiter="\t")
}


def add_labels(
    store: Store,
    audit: str,
    reviewer: str,
    labels: Mapping[int, bool],
    sheet: str = "",
    author: str = "",
) -> None:
    """A reviewer's new label for an item outranks their old one."""
    if not (reviewer := reviewer_name(reviewer)):
        raise InputError(Message("give the reviewer's name"))
    with store.writing() as connection:
        audit_id = _held_audit(connection, audit)
        own = {item.id: item.label for item in blind_items(connection, audit_id, reviewer)}
        if strays := labels.keys() - own.keys():
            raise InputError(
                Message('item {item} is not in the audit "{name}"', item=min(strays), name=audit)
            )
        if not labels.items() <= own.items():  # or it was sent twice
            entry = {
                "labels": list(labels.items()),
                "sheet": sheet.replace("\0", ""),
                "author": author,
            }
            _enter(store, connection, audit_id, reviewer, entry)


def withdraw_entry(
    store: Store, audit: str, number: int, author: str, item: int | None = None
) -> int:
    """All of it, or one item's label. What it had replaced counts again. Returns how many."""
    with store.writing() as connection:
        entries = _entries(connection, audit_id := _held_audit(connection, audit))
        standing = _not_withdrawn(entries).get(number, {})
        if not (taken := [pair for pair in standing.items() if item in (None, pair[0])]):
            raise InputError(
                Message(
                    'entry {number} of the audit "{name}" has no such label left to withdraw',
                    number=number,
                    name=audit,
                )
            )
        entry = next(entry for entry in entries if entry.id == number)
        withdrawal = {"labels": taken, "sheet": entry.sheet, "author": author, "withdraws": number}
        _enter(store, connection, audit_id, entry.reviewer, withdrawal)
    return len(taken)


def entry_log(connection: Connection, audit_id: int) -> list[dict[str, Any]]:
    """Newest first. It says how many labels an entry has, and never what they are."""
    entries = _entries(connection, audit_id)
    standing = _not_withdrawn(entries)
    return [
        {
            name: getattr(entry, name)
            for name in ("id", "at", "reviewer", "author", "sheet", "withdraws")
        }
        | {
            "items": [item for item, _ in entry.labels],
            "standing": list(standing.get(entry.id, ())),
        }
        for entry in reversed(entries)
    ]


def _held_audit(connection: Connection, name: str) -> int:
    """Its other writers wait."""
    held = select(t.audits.c.id).filter_by(id=find_audit(connection, name).id).with_for_update()
    return int(connection.execute(held).scalar_one())


def _entries(connection: Connection, audit_id: int, **only: str) -> Sequence[Entry]:
    query = select(t.audit_entries).filter_by(audit_id=audit_id, **only).order_by("id")
    return connection.execute(query).all()


def _not_withdrawn(entries: Sequence[Entry]) -> dict[int, dict[int, bool]]:
    """By entry, then item."""
    standing = {entry.id: dict(entry.labels) for entry in entries if not entry.withdraws}
    for entry in entries:
        for item, _ in entry.labels if entry.withdraws else ():
            del standing[entry.withdraws][item]
    return standing


def _enter(
    store: Store, connection: Connection, audit_id: int, reviewer: str, entry: dict[str, Any]
) -> None:
    """Adds the entry, and works out again which of the reviewer's labels are in force."""
    whose = {"audit_id": audit_id, "reviewer": reviewer, "at": store.clock.now()}
    connection.execute(insert(t.audit_entries), entry | whose)
    entries = _entries(connection, audit_id, reviewer=reviewer)
    standing = _not_withdrawn(entries)
    in_force = {
        item: {"item_id": item, "reviewer": reviewer, "present": present, "at": each.at}
        for each in entries
        for item, present in standing.get(each.id, {}).items()
    }
    items = select(t.audit_items.c.id).filter_by(audit_id=audit_id)
    old = delete(t.audit_labels).filter_by(reviewer=reviewer)
    connection.execute(old.where(t.audit_labels.c.item_id.in_(items)))
    if in_force:
        connection.execute(insert(t.audit_labels), list(in_force.values()))
