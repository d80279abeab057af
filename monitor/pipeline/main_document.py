"""Making another of a site's documents its main one.

The two trade rows, and each takes its records along. So each keeps its own history, nothing is
compared across them, and no alert can come of it.
"""

from functools import partial
from typing import Any

from sqlalchemy import Connection, case, delete, insert, select, update

from crawler.jobs import Result, Sibling
from crawler.urls import identity
from db import tables as t
from db.engine import add_if_new
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import State
from monitor.alerts.events import OF_A_POLICY
from monitor.history.changes import GONE
from monitor.history.side_documents import documents_of
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.history.timeline import LIVE
from monitor.history.views import COUNTED, select_status
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.editions import bring_site_up_to_date
from monitor.pipeline.rebuild import rebuild_held
from monitor.pipeline.siblings import add_side, as_columns, is_at, sides_of
from monitor.pipeline.visits import Visit
from monitor.store import Store

_OF_A_DOCUMENT = t.visits.c["memory", "trail", "snapshot", "awaiting_confirmation", "failures"]


def choose_main(store: Store, site_id: int, document_id: int) -> None:
    """It is pinned, so that no search overrules the choice."""
    bring_site_up_to_date(store, site_id)
    write_judged(store, partial(_choose, site_id, document_id))


def was_chosen(connection: Connection, site_id: int) -> bool:
    return any(side.former_aim is not None for side in sides_of(connection, site_id))


def take_choice_back(store: Store, site_id: int) -> None:
    with store.reading() as connection:
        former = [side.id for side in sides_of(connection, site_id) if side.former_aim is not None]
    if not former:
        raise InputError(Message("nobody has chosen this site's main document"))
    choose_main(store, site_id, former[0])


def follow_main(texts: Texts, visit: Visit, result: Result) -> bool:
    """Before a result is stored: makes way if it is of another document. True if it did."""
    if visit.side_of or not (result.policy_url and visit.policy_url and visit.wording):
        return False
    if not result.displaced and identity(result.policy_url) == identity(visit.policy_url):
        return False
    connection, site_id = texts.connection, visit.site_id
    known = [side.id for side in sides_of(connection, site_id) if is_at(side, result.policy_url)]
    if not (result.displaced or (known and _was_aimed_anew(connection, visit, result))):
        return False
    side_id = known[0] if known else add_side(connection, site_id, Sibling("", result.kind))
    _trade(texts, site_id, side_id, result.displaced)
    connection.execute(update(t.sites).filter_by(side_of=site_id), {"former_aim": None})
    return True


def _was_aimed_anew(connection: Connection, visit: Visit, result: Result) -> bool:
    read = select(t.checks.c.aim).filter_by(site_id=visit.site_id, origin=LIVE)
    read = read.where(t.checks.c.snapshot.is_not(None)).order_by(t.checks.c.id.desc())
    return result.reading.state is State.OK and connection.scalar(read.limit(1)) != visit.aim


def _choose(site_id: int, document_id: int, texts: Texts) -> None:
    connection = texts.connection
    hold_sites(connection, [site_id])
    if document_id == site_id:
        return
    sides = {side.id: side for side in sides_of(connection, site_id)}
    chosen = sides.get(document_id)
    in_arabic = [each.id for each in documents_of(connection, site_id) if each.language == "ar"]
    if not chosen or (chosen.former_aim is None and chosen.id not in in_arabic):
        raise InputError(Message("only one of the site's Arabic documents can be its main one"))
    site = _trade(texts, site_id, chosen.id)
    is_first_choice = not was_chosen(connection, site_id)
    _set(connection, chosen.id, former_aim=(site.pinned_url or "") if is_first_choice else None)
    pin = chosen.pinned_url if chosen.former_aim is None else chosen.former_aim
    _set(connection, site_id, pinned_url=pin or None)


def _trade(texts: Texts, site_id: int, side_id: int, displaced: Sibling | None = None) -> Any:
    """Returns the site's status as it was."""
    connection, pair = texts.connection, (site_id, side_id)
    hold_sites(connection, pair)
    site = connection.execute(select_status(t.sites.c.id == site_id)).one()
    side = connection.execute(select(t.sites).filter_by(id=side_id)).one()
    url = site.policy_url if site.versions else ""
    former = displaced or Sibling(url, site.document_kind, "", site.link_label or "")
    _set(connection, side_id, **as_columns(former))
    _set(connection, site_id, document_kind=side.document_kind, link_label=side.link_label)
    _trade_records(connection, *pair)
    _trade_followed_regressions(connection, *pair)
    _trade_visits(connection, *pair)
    connection.execute(delete(t.wayback_searches).filter_by(site_id=site_id))  # for the other one
    rebuild_held(texts, pair)
    return site


def _trade_records(connection: Connection, one: int, other: int) -> None:
    told = t.events.c.kind.in_(OF_A_POLICY)
    for table, *only in ((t.checks,), (t.withdrawn_checks,), (t.reviews,), (t.events, told)):
        traded = case({one: other, other: one}, value=table.c.site_id)
        own = update(table).where(table.c.site_id.in_([one, other]), *only)
        connection.execute(own.values(site_id=traded))
    theirs = t.opinions.c.site_id.in_([one, other])  # the site is part of their key
    rows = connection.execute(delete(t.opinions).where(theirs).returning(t.opinions)).all()
    for row in rows:
        connection.execute(
            insert(t.opinions), row._asdict() | {"site_id": one + other - row.site_id}
        )


def _trade_followed_regressions(connection: Connection, one: int, other: int) -> None:
    """A case on what one document lost goes on following that document."""
    gaps = t.case_gaps.c
    lost = select(t.changes).filter_by(site_id=gaps.site_id, key=gaps.key)
    lost = lost.where(t.changes.c.status.in_(COUNTED), t.changes.c.key != GONE)
    theirs = delete(t.case_gaps).where(gaps.site_id.in_([one, other]), lost.exists())
    for row in connection.execute(theirs.returning(t.case_gaps)).all():
        moved = row._asdict() | {"site_id": one + other - row.site_id}
        add_if_new(connection, t.case_gaps, **moved)


def _trade_visits(connection: Connection, one: int, other: int) -> None:
    kept = [
        connection.execute(select(*_OF_A_DOCUMENT).filter_by(site_id=n)).one() for n in (other, one)
    ]
    for site_id, row in zip((one, other), kept, strict=True):
        connection.execute(update(t.visits).filter_by(site_id=site_id), row._asdict())


def _set(connection: Connection, site_id: int, **values: object) -> None:
    connection.execute(update(t.sites).filter_by(id=site_id), values)
