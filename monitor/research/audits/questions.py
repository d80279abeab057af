"""What a reviewer is asked. Nothing here shows the model's verdict, or others' labels."""

from typing import Any

from sqlalchemy import Connection, Row, and_, select

from db import tables as t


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


def reviewer_name(typed: str) -> str:
    return " ".join(typed.replace("\0", " ").split()).casefold()
