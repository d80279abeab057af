"""Regressions and improvements, as pages and feeds list them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, and_, case, func, or_, select

from classifier.catalogue import REGRESSIONS, gravity
from db import tables as t
from monitor.history.losses import what_was_lost
from monitor.history.side_documents import ABOUT_A_DOCUMENT, side_title
from monitor.history.translations import NOTES, Note, notes_on_editions
from monitor.history.views import COUNTED

# As an expression, or SQLite would use the status's index and then have to sort by time.
_STATUS = func.coalesce(t.changes.c.status, "")
WORSE = _STATUS.in_(COUNTED)
BETTER = _STATUS == ""
REAL = or_(WORSE, BETTER)  # not dismissed, doubtful or only suspected
DOUBTFUL = and_(t.changes.c.status == "doubtful", t.changes.c.restored_at.is_(None))
_GRAVITY = {key: place for place, key in enumerate(sorted(REGRESSIONS, key=gravity))}
# Within one edit the losses come first, and of those the gravest.
NEWEST_FIRST = (
    *(t.changes.c.at.desc(), t.changes.c.site_id, t.changes.c.status.is_(None)),
    *(case(_GRAVITY, value=t.changes.c.key), t.changes.c.kind),
)
_RENAMED = {
    "at": "first_seen",
    "after": "last_seen_before",
    "old_quotes": "before",
    "new_quotes": "after",
}


def select_changes(*conditions: ColumnElement[bool]) -> Select[Any]:
    """Newest first, of sites that are not archived."""
    return (
        select(t.changes, *t.sites.c["name", "url", "sector"], *ABOUT_A_DOCUMENT)
        .join(t.sites)
        .where(t.sites.c.archived_at.is_(None), *conditions)
        .order_by(*NEWEST_FIRST)
    )


def describe_change(change: Row[Any], language: str) -> dict[str, Any]:
    own = with_side_title(change, language) if "side_of" in change._fields else change._asdict()
    described = {_RENAMED.get(name, name): value for name, value in own.items()}
    lost = what_was_lost(change.key, change.kind, change.old_quotes, change.new_quotes, language)
    return described | {"lost": lost} | legal_basis(change.key, language)


def with_side_title(row: Row[Any], language: str) -> dict[str, Any]:
    """In place of the columns of `ABOUT_A_DOCUMENT`."""
    own = {name: value for name, value in row._asdict().items() if name not in ABOUT_A_DOCUMENT}
    return own | {"side_document": side_title(row, language)}


def edition_notes(connection: Connection, sites: ColumnElement[bool]) -> dict[int, list[Note]]:
    """By document."""
    found = defaultdict(list)
    for note in notes_on_editions(connection, sites):
        found[note["site_id"]].append(note)
    return found


def describe_notes(notes: Iterable[Note], language: str) -> list[dict[str, Any]]:
    return [note | {"text": NOTES[note["notice"]].say(language)} for note in notes]


@cache
def legal_basis(key: str, language: str) -> dict[str, str]:
    return {"level": REGRESSIONS[key].level, "citation": REGRESSIONS[key].citation(language)}


def by_edit(changes: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """What one site changed at one time stays together."""
    edits: dict[object, list[dict[str, Any]]] = {}
    for change in changes:
        edits.setdefault((change["site_id"], change["first_seen"]), []).append(change)
    return list(edits.values())
