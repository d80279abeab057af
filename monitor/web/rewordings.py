"""Clauses that were reworded so that the model misses them, and that still count."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, and_, cast, select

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
_NO_REGRESSION = dict.fromkeys(("status", "restored_at", "comment", "lost")) | {"reviewed": False}


def rewordings(
    connection: Connection, only: str | None, language: str, *conditions: ColumnElement[bool]
) -> Iterator[dict[str, Any]]:
    """Newest first, each in the version that brought it, and without its old words."""
    for row in connection.execute(_REWORDED.where(*conditions)):
        step = with_side_title(row, language)
        stood, stands = step.pop("stood") or {}, step.pop("stands")
        for key, quotes in stands.items():
            if only in (None, key) and stood.get(key) != quotes:
                yield step | {"key": key, "kind": "reworded", "after": quotes}


def describe_rewordings(
    texts: Texts, found: Sequence[dict[str, Any]], language: str
) -> Iterator[dict[str, Any]]:
    """In the shape of any other change."""
    for one in found:
        before = load_version(texts, one["site_id"], one["from_version"]).quotes(one["key"])
        yield one | {"before": before} | _NO_REGRESSION | legal_basis(one["key"], language)
