"""Opening cases. A gap is followed by one case at a time, so asking twice opens no second one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, insert

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.case_log import ACTIVE, load_following, write_note
from monitor.history.gap_records import load_gaps
from monitor.history.gaps import ITEMS, SiteGaps
from monitor.history.side_documents import with_their_documents
from monitor.history.storing import hold_sites
from monitor.history.texts import Texts
from monitor.regulator.cases.actions import Details, checked_values, sweep_of
from monitor.regulator.cases.quotes import current_quotes
from monitor.regulator.subjects import organisation_named
from monitor.store import Store

Wanted = list[tuple[SiteGaps, list[str]]]  # each has at least one gap
Followed = dict[int, dict[str, int]]  # the case under way, by site and gap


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
        sites = load_gaps(connection, with_their_documents(ids))
        wanted = wanted_gaps(sites.values(), keys)
        if absent := set(keys).difference(keys_of(wanted)):
            raise InputError(
                Message('no site of {name} has the gap "{key}"', name=name, key=min(absent))
            )
        if not wanted:
            raise InputError(
                Message(
                    "no gap is on record for {name}, so there is nothing to follow up", name=name
                )
            )
        followed = followed_gaps(connection, t.case_gaps.c.site_id.in_(sites))
        if not (new := not_followed(wanted, followed)):
            raise AlreadyFollowedError(connection, cases_following(wanted, followed)[-1])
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
    sites: Iterable[SiteGaps], keys: Collection[str], beside_usual: Collection[str] = ()
) -> Wanted:
    def of(site: SiteGaps) -> list[str]:
        if not (keys or beside_usual):
            return site.usual_keys
        own = keys or {*site.usual_keys, *beside_usual}
        return [key for key in site.keys if key in own]

    return [(site, own) for site in sites if (own := of(site))]


def keys_of(wanted: Wanted) -> Iterator[str]:
    return chain.from_iterable(keys for _, keys in wanted)


def followed_gaps(connection: Connection, *chosen: ColumnElement[bool]) -> Followed:
    followed: Followed = defaultdict(dict)
    for each in load_following(connection, t.cases.c.status.in_(ACTIVE), *chosen):
        followed[each.site_id] |= dict.fromkeys(each.keys, each.case_id)
    return followed


def not_followed(wanted: Wanted, followed: Followed) -> Wanted:
    held = ((site, keys, followed.get(site.site.id, ())) for site, keys in wanted)
    free = ((site, [key for key in keys if key not in own]) for site, keys, own in held)
    return [(site, keys) for site, keys in free if keys]


def cases_following(wanted: Wanted, followed: Followed) -> list[int]:
    """Oldest first."""
    held = ((keys, followed.get(site.site.id, {})) for site, keys in wanted)
    return sorted({own[key] for keys, own in held for key in keys if key in own})


def add_case(texts: Texts, name: str, gaps: Wanted, details: Details, author: str) -> int:
    connection, now = texts.connection, texts.store.clock.now()
    blank = {"organisation": name, "owner": "", "reference": "", "opened_at": now}
    added = insert(t.cases).returning(t.cases.c.id)
    case_id: int = connection.scalars(added, blank | checked_values(details, now)).one()
    connection.execute(insert(t.case_gaps), [r | {"case_id": case_id} for r in _rows(texts, gaps)])
    write_note(connection, case_id, now, author, "open")
    return case_id


def _rows(texts: Texts, gaps: Wanted) -> Iterator[dict[str, Any]]:
    for site, keys in gaps:
        quotes = current_quotes(texts, site)
        seen = {
            "site_id": site.site.id,
            "seen_at": site.read_at,
            "policy_url": site.site.policy_url,
        }
        yield from (seen | {"key": key} | quotes[key]._asdict() for key in keys)
