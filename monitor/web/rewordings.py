"""Clauses that were reworded so that the model misses them, and that still count."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Text, and_, cast, select

from classifier.catalogue import gravity
from db import tables as t
from monitor.history.side_documents import ABOUT_A_DOCUMENT
from monitor.history.texts import Texts
from monitor.history.views import load_version
from monitor.web.change_log import legal_basis, with_side_title

_NEW, _OLD = t.versions, t.versions.alias()
_REWORDED = (
    select(*_NEW.c["site_id", "origin", "first_seen"], *t.sites.c["name", "url", "sector"])
    .add_columns(*ABOUT_A_DOCUMENT)
    .add_columns(_NEW.c.number.label("version"), _OLD.c.number.label("from_version"))
    .add_columns(_OLD.c.last_seen.label("last_seen_before"))
    .add_columns(_OLD.c.still_standing.label("stood"), _NEW.c.still_standing.label("stands"))
    .join_from(_NEW, t.sites)
    .join(_OLD, and_(_OLD.c.site_id == _NEW.c.site_id, _OLD.c.number == _NEW.c.number - 1))
    .where(t.sites.c.archived_at.is_(None), cast(_NEW.c.still_standing, Text) != "null")
    .order_by(_NEW.c.first_seen.desc(), _NEW.c.site_id)
)
_QUOTES = ("stood", "stands")
_NO_REGRESSION = dict.fromkeys(("status", "restored_at", "comment", "lost")) | {"reviewed": False}


def rewordings(
    connection: Connection, only: str | None, *conditions: ColumnElement[bool]
) -> Iterator[tuple[Row[Any], str]]:
    """Each key with the version that brought it. Newest first, and then the gravest."""
    for row in connection.execute(_REWORDED.where(*conditions)):
        *_, stood, stands = row
        new = (key for key, quotes in stands.items() if (stood or {}).get(key) != quotes)
        yield from ((row, key) for key in sorted(new, key=gravity) if only in (None, key))


def describe_rewordings(
    texts: Texts, found: Sequence[tuple[Row[Any], str]], language: str
) -> Iterator[dict[str, Any]]:
    """In the shape of any other change."""
    for row, key in found:
        step = {k: v for k, v in with_side_title(row, language).items() if k not in _QUOTES}
        before = load_version(texts, row.site_id, row.from_version).quotes(key)
        what = {"key": key, "kind": "reworded", "after": row.stands[key], "before": before}
        yield step | what | _NO_REGRESSION | legal_basis(key, language)
