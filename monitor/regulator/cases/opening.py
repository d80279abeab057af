"""Opening cases. A gap is followed by one case at a time, so asking twice opens no second one."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, insert, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.case_log import ACTIVE, write_note
from monitor.history.gaps import ITEMS, SiteGaps, load_gaps
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.regulator.cases.actions import Details, checked_values, sweep_of
from monitor.regulator.cases.quotes import current_quotes
from monitor.regulator.subjects import organisation_named
from monitor.store import Store

Wanted = list[tuple[SiteGaps, str]]
Followed = dict[tuple[int, str], int]  # the case under way on each site's gap


class AlreadyFollowedError(InputError):
    def __init__(self, connection: Connection, case_id: int) -> None:
        super().__init__(
            Message("these gaps are followed up already, in case {number}", number=case_id)
        )
        self.case_id, self.sweep_id = case_id, sweep_of(connection, case_id)


def open_case(
    store: Store, subject: str, details: Details, author: str, keys: Sequence[str] = ()
) -> int:
    """With the gaps in `keys` wherever its sites have them, else the usual ones."""
    check_request(details, keys)
    with store.writing() as connection:
        name, members = organisation_named(connection, subject)
        hold_sites(connection, ids := [site.id for site in members])
        wanted = wanted_gaps(load_gaps(connection, t.sites.c.id.in_(ids)).values(), keys)
        if absent := set(keys) - {key for _, key in wanted}:
            raise InputError(
                Message('no site of {name} has the gap "{key}"', name=name, key=min(absent))
            )
        if not wanted:
            raise InputError(
                Message(
                    "no gap is on record for {name}, so there is nothing to follow up", name=name
                )
            )
        followed = followed_gaps(connection)
        if not (new := not_followed(wanted, followed)):
            latest = max(followed[site.site.id, key] for site, key in wanted)
            raise AlreadyFollowedError(connection, latest)
        return add_case(Texts(store, connection), name, new, details, author)


def check_request(details: Details, keys: Sequence[str]) -> None:
    check_keys(keys)
    if not details.deadline:
        raise InputError(Message("a case needs a deadline"))


def check_keys(keys: Sequence[str]) -> None:
    if unknown := [key for key in keys if key not in ITEMS]:
        raise InputError(
            Message(
                '"{key}" is not a gap; they are {known}', key=unknown[0], known=", ".join(ITEMS)
            )
        )


def wanted_gaps(
    sites: Collection[SiteGaps], keys: Collection[str], beside_usual: Collection[str] = ()
) -> Wanted:
    chosen = ((site, {*(keys or [*site.usual_keys, *beside_usual])}) for site in sites)
    return [(site, key) for site, own in chosen for key in site.keys if key in own]


def followed_gaps(connection: Connection) -> Followed:
    query = select(*t.case_gaps.c["site_id", "key", "case_id"]).join(t.cases)
    rows = connection.execute(query.where(t.cases.c.status.in_(ACTIVE)))
    return {(site_id, key): case_id for site_id, key, case_id in rows}


def not_followed(wanted: Wanted, followed: Followed) -> Wanted:
    return [(site, key) for site, key in wanted if (site.site.id, key) not in followed]


def add_case(texts: Texts, name: str, gaps: Wanted, details: Details, author: str) -> int:
    connection, now = texts.connection, texts.store.clock.now()
    blank = {"organisation": name, "owner": "", "reference": "", "opened_at": now}
    added = insert(t.cases).returning(t.cases.c.id)
    case_id: int = connection.scalars(added, blank | checked_values(details, now)).one()
    connection.execute(insert(t.case_gaps), [r | {"case_id": case_id} for r in _rows(texts, gaps)])
    write_note(connection, case_id, now, author, "open")
    return case_id


def _rows(texts: Texts, gaps: Wanted) -> Iterator[dict[str, Any]]:
    sites = {site.site.id: site for site, _ in gaps}
    quotes = {site_id: current_quotes(texts, site) for site_id, site in sites.items()}
    for site, key in gaps:
        seen = {"seen_at": site.read_at, "policy_url": site.site.policy_url}
        yield {"site_id": site.site.id, "key": key} | seen | quotes[site.site.id][key]._asdict()
