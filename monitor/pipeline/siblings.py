"""Keeping a row for each privacy document that a site links beside its main one."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from crawler.jobs import Sibling
from crawler.urls import identity
from db import tables as t
from documents.kinds import Kind
from monitor.sites.registry import SHARED_WITH_SIDES

Side = Row[Any]  # of `sides_of`
_MOST_KEPT = 24  # so that addresses which change at every visit cannot pile up
_SIDES = (
    select(t.sites, *t.summaries.c["policy_url", "versions"])
    .outerjoin(t.summaries)
    .order_by(t.sites.c.id)
)


def sides_of(connection: Connection, site_id: int) -> Sequence[Side]:
    return connection.execute(_SIDES.where(t.sites.c.side_of == site_id)).all()


def is_at(side: Side, url: str) -> bool:
    return identity(url) in map(identity, filter(None, (side.pinned_url, side.policy_url)))


def note_siblings(connection: Connection, site_id: int, found: Sequence[Sibling]) -> None:
    """A new address under the words of a link that has gone is the same document, moved."""
    sides = sides_of(connection, site_id)
    unlinked = [side for side in sides if not any(is_at(side, each.url) for each in found)]
    new = [each for each in found if not any(is_at(side, each.url) for side in sides)]
    for sibling in new:
        namesakes = [side for side in unlinked if _name(as_sibling(side)) == _name(sibling)]
        if len(namesakes) == 1 == sum(_name(each) == _name(sibling) for each in new):
            moved = update(t.sites).filter_by(id=namesakes[0].id)
            connection.execute(moved, {"pinned_url": sibling.url})
            connection.execute(
                update(t.visits).filter_by(site_id=namesakes[0].id), {"due_at": None}
            )
        elif len(sides) < _MOST_KEPT:
            add_side(connection, site_id, sibling)


def add_side(connection: Connection, site_id: int, sibling: Sibling) -> int:
    shared = select(*t.sites.c[(*SHARED_WITH_SIDES, "added_at")]).filter_by(id=site_id)
    row = connection.execute(shared).one()._asdict() | as_columns(sibling) | {"side_of": site_id}
    side_id: int = connection.execute(insert(t.sites).returning(t.sites.c.id), row).scalar_one()
    connection.execute(insert(t.visits), {"site_id": side_id})
    return side_id


def as_sibling(row: Any) -> Sibling:
    return Sibling(row.pinned_url, row.document_kind, row.edition or "", row.link_label or "")


def as_columns(sibling: Sibling) -> dict[str, str | None]:
    what = {"document_kind": str(sibling.kind), "edition": sibling.edition or None}
    return what | {"pinned_url": sibling.url or None, "link_label": sibling.label or None}


def _name(sibling: Sibling) -> tuple[str, str]:
    """A site has one general policy in a language, whatever it calls it."""
    return sibling.edition, "" if sibling.kind == Kind.GENERAL else sibling.label or sibling.kind
