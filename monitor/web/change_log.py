"""Regressions and improvements, as pages and feeds list them."""

from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, and_, func, or_, select

from classifier.catalogue import REGRESSIONS
from db import tables as t
from monitor.history.losses import what_was_lost
from monitor.history.views import COUNTED

# As an expression, or SQLite would use the status's index and then have to sort by time.
_STATUS = func.coalesce(t.changes.c.status, "")
WORSE = _STATUS.in_(COUNTED)
BETTER = _STATUS == ""
REAL = or_(WORSE, BETTER)  # not dismissed, doubtful or only suspected
DOUBTFUL = and_(t.changes.c.status == "doubtful", t.changes.c.restored_at.is_(None))
_RENAMED = {
    "at": "first_seen",
    "after": "last_seen_before",
    "old_quotes": "before",
    "new_quotes": "after",
}


def select_changes(*conditions: ColumnElement[bool]) -> Select[Any]:
    """Newest first, of sites that are not archived."""
    return (
        select(t.changes, *t.sites.c["name", "url", "sector"])
        .join(t.sites)
        .where(t.sites.c.archived_at.is_(None), *conditions)
        .order_by(t.changes.c.at.desc(), t.changes.c.site_id, t.changes.c.key)
    )


def describe_change(change: Row[Any], language: str) -> dict[str, Any]:
    described = {
        _RENAMED.get(name, name): value for name, value in zip(change._fields, change, strict=True)
    }
    lost = what_was_lost(change.key, change.kind, change.old_quotes, change.new_quotes, language)
    return described | {"lost": lost} | legal_basis(change.key, language)


@cache
def legal_basis(key: str, language: str) -> dict[str, str]:
    return {"level": REGRESSIONS[key].level, "citation": REGRESSIONS[key].citation(language)}


def by_edit(changes: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """What one site changed at one time stays together."""
    edits: dict[object, list[dict[str, Any]]] = {}
    for change in changes:
        edits.setdefault((change["site_id"], change["first_seen"]), []).append(change)
    return list(edits.values())
