"""A sweep: a case on each organisation of a list of sites, and how those cases went."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, true

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.case_log import ACTIVE
from monitor.history.gap_records import load_gaps
from monitor.history.gaps import SiteGaps
from monitor.history.side_documents import with_their_documents
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.i18n.typed_dates import day_of
from monitor.regulator.cases import opening
from monitor.regulator.cases.actions import Details, mark_closed, one_line
from monitor.regulator.subjects import organisations_of
from monitor.store import Store

_MOST_READ_BY_ID = 3000


class Aim(NamedTuple):
    site_ids: Collection[int]
    keys: Sequence[str] = ()  # if none, each site's usual gaps
    beside_usual: Collection[str] = ()  # those that the sites were chosen for
    only: Collection[str] = ()  # if any, the rest of those are left out


class Plan(NamedTuple):
    cases: list[tuple[str, opening.Wanted]]  # each organisation's name and gaps
    followed_in: list[int]  # the cases under way that hold the other gaps
    sites_followed: int
    sites_without_gaps: int


def plan_sweep(
    connection: Connection, aim: Aim, known: Mapping[int, SiteGaps] | None = None
) -> Plan:
    """`known` has every site's gaps, if they are at hand."""
    opening.check_keys(aim.keys)
    ids = set(aim.site_ids)
    read = with_their_documents(ids) if len(ids) <= _MOST_READ_BY_ID else true()
    known = known or load_gaps(connection, read)
    aimed_at = (known[site_id] for site_id in sorted(known) if known[site_id].owner in ids)
    sites = (site for site in aimed_at if not site.site.archived_at)
    wanted = opening.wanted_gaps(sites, aim.keys, aim.beside_usual)
    if aim.only:
        narrowed = ((site, [key for key in keys if key in aim.only]) for site, keys in wanted)
        wanted = [(site, keys) for site, keys in narrowed if keys]
    followed = opening.followed_gaps(connection)
    free = opening.not_followed(wanted, followed)
    with_gaps, to_open = (len({site.owner for site, _ in each}) for each in (wanted, free))
    earlier = opening.cases_following(wanted, followed)
    return Plan(_by_organisation(free), earlier, with_gaps - to_open, len(ids) - with_gaps)


def _by_organisation(gaps: opening.Wanted) -> list[tuple[str, opening.Wanted]]:
    by_id = {site.site.id: (site, keys) for site, keys in gaps}
    organisations = organisations_of(site.site for site, _ in gaps)
    return [(name, [by_id[each.id] for each in members]) for name, members in organisations]


def open_sweep(store: Store, aim: Aim, name: str, details: Details, author: str) -> int:
    """All of its cases, or none. Each reference is that of `details`, then a running number."""
    opening.check_request(details, aim.keys)
    now = store.clock.now()
    name = one_line(name, Message("sweep's name")) or str(day_of(now))
    with store.writing() as connection:
        hold_sites(connection, sorted(aim.site_ids))
        plan, texts = plan_sweep(connection, aim), Texts(store, connection)
        if not plan.cases and plan.followed_in:
            raise opening.AlreadyFollowedError(connection, plan.followed_in[-1])
        if not plan.cases:
            raise InputError(
                Message(
                    "no site with a gap on record meets the filter, so there is nothing to open"
                )
            )
        added = insert(t.sweeps).returning(t.sweeps.c.id)
        sweep_id: int = connection.scalars(added, {"name": name, "opened_at": now}).one()
        prefix = (details.reference or "").strip().removesuffix("/")
        for place, (organisation, gaps) in enumerate(plan.cases, 1):
            own = replace(details, reference=prefix and f"{prefix}/{place}")
            case_id = opening.add_case(texts, organisation, gaps, own, author)
            connection.execute(insert(t.sweep_cases), {"case_id": case_id, "sweep_id": sweep_id})
    return sweep_id


def close_sweep(store: Store, sweep_id: int, author: str, reason: str = "") -> None:
    """Closes its cases that are under way, as when it was opened by mistake."""
    with store.writing() as connection:
        active = select(t.cases.c.id).where(in_sweep(find_sweep(connection, sweep_id).id))
        active = active.where(t.cases.c.status.in_(ACTIVE)).with_for_update()
        for case_id in connection.scalars(active).all():
            mark_closed(connection, case_id, store.clock.now(), author, reason)


def find_sweep(connection: Connection, sweep_id: int) -> Row[Any]:
    query = select(t.sweeps).filter_by(id=sweep_id)
    if 0 < sweep_id < 2**31 and (sweep := connection.execute(query).first()):
        return sweep
    raise InputError(Message("there is no sweep {number}", number=sweep_id))


def in_sweep(sweep_id: int) -> ColumnElement[bool]:
    return t.cases.c.id.in_(select(t.sweep_cases.c.case_id).filter_by(sweep_id=sweep_id))


def list_sweeps(connection: Connection) -> list[dict[str, Any]]:
    """Newest first."""
    query = select(t.sweeps, func.count().label("cases")).join(t.sweep_cases).group_by(*t.sweeps.c)
    return [row._asdict() for row in connection.execute(query.order_by(t.sweeps.c.id.desc()))]
