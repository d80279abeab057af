"""Listing imports, and taking one back."""

from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, delete, func, insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import State
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.pipeline.assessing import write_judged
from monitor.pipeline.editions import bring_up_to_date
from monitor.pipeline.rebuild import rebuild
from monitor.store import Store

_Chosen = list[ColumnElement[bool]]
_MOVED = t.checks.c[
    "import_id", "site_id", "at", "state", "reason", "detail", "policy_url", "snapshot"
]


def list_imports(connection: Connection, site_id: int | None = None) -> list[dict[str, Any]]:
    """Newest first. What was withdrawn of an import is listed apart from what stands."""
    withdrawal = t.withdrawn_checks.c["withdrawn_at", "withdrawn_by", "note"]
    standing = connection.execute(_by_import(t.checks, site_id))
    rows = [row._asdict() | dict.fromkeys(withdrawal.keys()) for row in standing]
    withdrawn = _by_import(t.withdrawn_checks, site_id).add_columns(*withdrawal)
    rows += [row._asdict() for row in connection.execute(withdrawn.group_by(*withdrawal))]
    for row in rows:
        row["site"] = row["site"] if row["sites"] == 1 else None
    return sorted(rows, key=lambda row: -row["id"])


def _by_import(checks: Table, site_id: int | None) -> Select[Any]:
    query = select(
        t.imports,
        func.min(t.sites.c.name).label("site"),
        func.count(checks.c.site_id.distinct()).label("sites"),
        func.count().label("checks"),
        func.min(checks.c.at).label("first"),
        func.max(checks.c.at).label("last"),
    ).select_from(checks.join(t.sites).join(t.imports, t.imports.c.id == checks.c.import_id))
    return query.where(*[t.sites.c.id == site_id] if site_id else []).group_by(*t.imports.c)


def withdraw_import(
    store: Store, number: int, by: str, note: str = "", site_id: int | None = None
) -> int:
    """From every site, or from one. Returns how many checks were withdrawn.

    Each site is one transaction, so a withdrawal that is cut short can be repeated.
    """
    own = select(t.checks.c.site_id).filter_by(import_id=number).distinct()
    with store.reading() as connection:
        site_ids = [each for each in connection.scalars(own) if site_id in (None, each)]
    if not site_ids:
        raise InputError(
            Message(
                "import {number} has nothing to withdraw; see `marsad backfill list`", number=number
            )
        )
    bring_up_to_date(store)
    record = _record(store, by, note)
    return sum(write_judged(store, partial(_undo, number, each, record)) for each in site_ids)


def withdraw_unproved_absences(
    store: Store, site_id: int, span: tuple[datetime, datetime], proved: list[datetime], by: str
) -> None:
    """The first format took the archive's exclusion page, or a filter's, for the site's own."""
    first_format = select(t.imports.c.id).filter_by(origin="wayback", at=None)
    unproved = [
        t.checks.c.site_id == site_id,
        t.checks.c.import_id.in_(first_format),
        t.checks.c.state == State.NO_POLICY,
        t.checks.c.at.between(*span),
        t.checks.c.at.not_in(proved),
    ]
    with store.reading() as connection:
        if not connection.scalar(select(t.checks.c.id).where(*unproved).limit(1)):
            return
    bring_up_to_date(store)
    write_judged(store, partial(_withdraw, unproved, site_id, _record(store, by, "")))


def _record(store: Store, by: str, note: str) -> dict[str, Any]:
    return {"withdrawn_at": store.clock.now(), "withdrawn_by": by, "note": note.replace("\0", "")}


def _undo(number: int, site_id: int, record: dict[str, Any], texts: Texts) -> int:
    times = _withdraw([t.checks.c.import_id == number], site_id, record, texts)
    origin = texts.connection.scalar(select(t.imports.c.origin).filter_by(id=number))
    if times and origin == "wayback":
        _forget_searches(texts.connection, site_id, times)
    return len(times)


def _withdraw(
    chosen: _Chosen, site_id: int, record: dict[str, Any], texts: Texts
) -> list[datetime]:
    connection = texts.connection
    hold_sites(connection, [site_id])
    own = delete(t.checks).filter_by(site_id=site_id).where(*chosen)
    checks = [row._asdict() for row in connection.execute(own.returning(*_MOVED))]
    if checks:
        connection.execute(insert(t.withdrawn_checks), [check | record for check in checks])
        rebuild(texts, site_id)
    return [check["at"] for check in checks]


def _forget_searches(connection: Connection, site_id: int, times: list[datetime]) -> None:
    """Or those months would count as "not archived", and never be searched again."""
    searches = t.wayback_searches.c
    overlap = searches.starts <= max(times), searches.ends >= min(times)
    connection.execute(delete(t.wayback_searches).filter_by(site_id=site_id).where(*overlap))
