"""Adding, finding and changing the sites on the list."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple
from urllib.parse import urljoin

from sqlalchemy import ColumnElement, Connection, insert, select, update

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.storing import hold_sites
from monitor.history.views import IS_SITE
from monitor.settings.sectors import ALL
from monitor.sites.addresses import clean_url, place_of
from monitor.sites.due import reschedule
from monitor.sites.identity import Location, holder_of, is_former, locate, release, take
from monitor.sites.identity import Site as Site
from monitor.store import Store

Outcome = Literal["added", "updated", "unchanged"]
DEFAULT_SECTOR = "other"
SHARED_WITH_SIDES = ("url", "name", "sector", "organisation", "archived_at")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")  # with a terminal's colour codes


@dataclass(frozen=True)
class Entry:
    """What a person says of a site. A blank leaves what is stored."""

    url: str
    name: str = ""
    sector: str = ""
    organisation: str = ""
    policy_url: str = ""
    tags: dict[str, str] = field(default_factory=dict)


class Change(NamedTuple):
    site: Site | None  # as it was. None if it is new
    values: dict[str, Any]


def find_site(connection: Connection, url: str) -> Site:
    """The site at this address, or that once was."""
    if site := holder_of(connection, url):
        return site
    raise InputError(
        Message("{url} is not on the site list; add it with `marsad sites add`", url=url)
    )


def in_sector(store: Store, name: str | None) -> ColumnElement[bool]:
    key = store.sector_key(name)
    return IS_SITE if key == ALL else IS_SITE & (t.sites.c.sector == key)


def choose_sites(
    store: Store, sector: str | None, urls: Sequence[str]
) -> list[ColumnElement[bool]]:
    """Conditions on the `sites` table. Without a sector or addresses, every site meets them."""
    chosen = [in_sector(store, sector)]
    if urls:
        with store.reading() as connection:
            chosen.append(t.sites.c.id.in_([find_site(connection, url).id for url in urls]))
    return chosen


def change_site(connection: Connection, site_id: int, **values: object) -> None:
    hold_sites(connection, [site_id])
    connection.execute(update(t.sites).where(t.sites.c.id == site_id), values)
    if shared := {name: values[name] for name in SHARED_WITH_SIDES if name in values}:
        connection.execute(update(t.sites).filter_by(side_of=site_id), shared)
    if values.keys() & {"url", "pinned_url"}:
        visit = update(t.visits).where(t.visits.c.site_id == site_id)
        connection.execute(visit, {"memory": {}, "due_at": None})


def set_archived(connection: Connection, site_id: int, since: datetime | None) -> None:
    """An archived site keeps its history, and is no longer checked."""
    change_site(connection, site_id, archived_at=since)


def remove_tags(
    connection: Connection, names: Collection[str], *chosen: ColumnElement[bool]
) -> int:
    """Returns how many sites had any of them."""
    sites = connection.execute(select(*t.sites.c["id", "tags"]).where(*chosen).order_by("id"))
    tagged = [site for site in sites if site.tags.keys() & names]
    for site in tagged:
        kept = {name: value for name, value in site.tags.items() if name not in names}
        change_site(connection, site.id, tags=kept)
    return len(tagged)


class Registry:
    """Writes to the site list within one transaction."""

    def __init__(self, store: Store, connection: Connection) -> None:
        self._connection = connection
        self._now = store.clock.now()
        self._settings = store.settings
        self._sectors = store.settings.sector_names()
        self.changes: list[Change] = []

    def locate(self, entry: Entry) -> Location:
        return locate(self._connection, entry.url, entry.name, self._settings.shared_hosts)

    def save(self, entry: Entry) -> tuple[int, Outcome]:
        location = self.locate(entry)
        site, given = location.site, self._given_values(entry, location.site)
        if site is None:
            return self._add(location, given), "added"
        given["tags"] = site.tags | given["tags"]
        is_vouched_for = entry.name or place_of(entry.url) == place_of(site.url)
        if is_former(site, location.key) or not is_vouched_for:
            del given["url"]  # an old list must not undo a move, nor a bare address make one
        return site.id, "updated" if self._change(site, given) else "unchanged"

    def edit(self, site: Site, entry: Entry) -> None:
        """Unlike `save`, it sets the tags, and a blank clears the organisation or the pin."""
        given = {"organisation": None, "pinned_url": None} | self._given_values(entry, site)
        if given.pop("url") != site.url:
            self.move(site, entry.url)
        self._change(site, given)

    def move(self, site: Site, new_url: str) -> None:
        holder = holder_of(self._connection, new_url)
        name = holder.name if holder and holder.id == site.id else site.name
        location, left = self.locate(Entry(new_url, name)), self.locate(Entry(site.url))
        occupant = location.site
        has_left = occupant is not None and is_former(occupant, location.key)
        if occupant and occupant.id != site.id and not has_left:
            raise InputError(
                Message("{url} is already on the list, as {name}", url=new_url, name=occupant.name)
            )
        goes_back = occupant is not None and occupant.id == site.id and has_left
        if left.site and left.site.id == site.id and (goes_back or self._just_moved(site)):
            release(self._connection, left.key)  # it was a slip, and never this site's
        take(self._connection, location, site.id)
        change_site(self._connection, site.id, url=clean_url(new_url))

    def _just_moved(self, site: Site) -> bool:
        """Whether it had an earlier address, and has not been checked at this one."""
        keys = self._connection.execute(select(t.site_keys).filter_by(site_id=site.id)).all()
        due = self._connection.scalar(select(t.visits.c.due_at).filter_by(site_id=site.id))
        return len(keys) > 1 and due is None

    def _change(self, site: Site, given: dict[str, Any]) -> bool:
        changed = {name: value for name, value in given.items() if getattr(site, name) != value}
        if changed:
            change_site(self._connection, site.id, **changed)
            self.changes.append(Change(site, changed))
        if "sector" in changed:
            reschedule(self._settings, self._connection, t.sites.c.id == site.id)
        return bool(changed)

    def _given_values(self, entry: Entry, site: Site | None) -> dict[str, Any]:
        """A site keeps a sector that has since left the settings."""
        is_known = not entry.sector or (site is not None and entry.sector == site.sector)
        values = {
            "url": clean_url(entry.url),
            "name": _one_line(entry.name),
            "sector": entry.sector if is_known else self._sectors.key(entry.sector),
            "organisation": _one_line(entry.organisation),
            "pinned_url": entry.policy_url and _pinned_url(entry),
        }
        return {name: value for name, value in values.items() if value} | {"tags": entry.tags}

    def _add(self, location: Location, given: dict[str, Any]) -> int:
        if "sector" not in given:
            given["sector"] = self._sectors.key(DEFAULT_SECTOR)
        name = given.get("organisation") or "/".join(filter(None, location.key))
        values = {"name": name} | given
        added = insert(t.sites).returning(t.sites.c.id)
        site_id: int = self._connection.execute(
            added, values | {"added_at": self._now}
        ).scalar_one()
        take(self._connection, location, site_id)
        self._connection.execute(insert(t.visits), {"site_id": site_id})
        self.changes.append(Change(None, values))
        return site_id


def _pinned_url(entry: Entry) -> str:
    relative = entry.policy_url.startswith("/")
    try:
        return clean_url(
            urljoin(clean_url(entry.url), entry.policy_url) if relative else entry.policy_url
        )
    except (InputError, ValueError) as error:
        cause = error.message if isinstance(error, InputError) else str(error)
        raise InputError(Message("policy_url: {cause}", cause=cause)) from None


def _one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())
