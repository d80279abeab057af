"""Reviewers' labels. Nothing here shows the model's verdict, its evidence, or others' labels."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, and_, delete, insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.research.audits.sampling import find_audit
from monitor.store import Store

_LINES = Path(__file__).with_name("criteria.tsv").read_text("utf-8").splitlines()
# When a finding is present, in the words that reviewers are given.
CRITERIA = {
    row["key"]: Message(row["english"], context="criteria")
    for row in csv.DictReader(_LINES, delimiter="\t")
}


def blind_items(connection: Connection, audit_id: int, reviewer: str = "") -> list[Row[Any]]:
    """Each with `label`, this reviewer's own. Those of one policy come together."""
    items, labels = t.audit_items, t.audit_labels
    own = and_(labels.c.item_id == items.c.id, labels.c.reviewer == reviewer_name(reviewer))
    query = (
        select(*items.c["id", "document", "key"], t.sites.c.name, labels.c.present.label("label"))
        .select_from(items.join(t.sites).outerjoin(labels, own))
        .where(items.c.audit_id == audit_id)
    )
    return list(connection.execute(query.order_by(items.c.id)))


def add_labels(store: Store, audit: str, reviewer: str, labels: Mapping[int, bool]) -> None:
    """A reviewer's new label for an item replaces their old one."""
    if not (reviewer := reviewer_name(reviewer)):
        raise InputError(Message("give the reviewer's name"))
    with store.writing() as connection:
        known = {item.id for item in blind_items(connection, find_audit(connection, audit).id)}
        if strays := labels.keys() - known:
            raise InputError(
                Message('item {item} is not in the audit "{name}"', item=min(strays), name=audit)
            )
        for item_id, present in labels.items():
            key = {"item_id": item_id, "reviewer": reviewer}
            connection.execute(delete(t.audit_labels).filter_by(**key))
            label = {"present": present, "at": store.clock.now()}
            connection.execute(insert(t.audit_labels), key | label)


def reviewer_name(typed: str) -> str:
    return " ".join(typed.replace("\0", " ").split()).casefold()
