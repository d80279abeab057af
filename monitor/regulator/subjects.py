"""Finding the site or the organisation that a person means."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.views import IS_SITE
from monitor.settings.sectors import bare_name
from monitor.sites.names import is_named
from monitor.sites.registry import Site, find_site

LISTED = IS_SITE & t.sites.c.archived_at.is_(None)
_MOST_NAMED = 8


class Organisation(NamedTuple):
    name: str
    sites: list[Site]


def organisations_of(sites: Iterable[Site]) -> list[Organisation]:
    """A site that has no organisation is its own."""
    groups: dict[object, list[Site]] = defaultdict(list)
    for site in sites:
        groups[bare_name(site.organisation or "") or site.side_of or site.id].append(site)
    return [Organisation(own[0].organisation or own[0].name, own) for own in groups.values()]


def matching_sites(connection: Connection, typed: str) -> list[Site]:
    """The site at this address, else those with this whole name, else those with it as a part."""
    try:
        return [find_site(connection, typed)]
    except InputError:
        if "://" in typed:
            return []
    sites = connection.execute(select(t.sites).where(LISTED).order_by(t.sites.c.id)).all()
    if whole := bare_name(typed):
        for field in ("organisation", "name"):
            if named := [site for site in sites if bare_name(getattr(site, field) or "") == whole]:
                return named
    # An unlisted "bank.sa" must not be taken for "mybank.sa".
    by_url = "." not in typed
    return [s for s in sites if is_named(typed, s.name, s.organisation, s.url if by_url else None)]


def matching_organisations(connection: Connection, typed: str) -> list[Organisation]:
    """Each with all its listed sites."""
    found = matching_sites(connection, typed)
    if found and all(site.archived_at for site in found):
        raise InputError(Message("{site} is archived, so it could not be rechecked", site=typed))
    ids = {site.id for site in found}
    listed = connection.execute(select(t.sites).where(LISTED).order_by(t.sites.c.id))
    return [each for each in organisations_of(listed) if ids & {site.id for site in each.sites}]


def site_named(connection: Connection, typed: str) -> Site:
    found = matching_sites(connection, typed)
    _expect_one(typed, [f"{site.name} ({site.url})" for site in found])
    return found[0]


def organisation_named(connection: Connection, typed: str) -> Organisation:
    found = matching_organisations(connection, typed)
    _expect_one(typed, [f"{each.name} ({each.sites[0].url})" for each in found])
    return found[0]


def _expect_one(typed: str, names: list[str]) -> None:
    if not names:
        raise InputError(Message('"{text}" is no listed site or organisation', text=typed))
    if names[1:]:
        shown = "; ".join(names[:_MOST_NAMED]) + ("; …" if names[_MOST_NAMED:] else "")
        raise InputError(
            Message(
                '"{text}" fits several; give the address of one: {names}', text=typed, names=shown
            )
        )
