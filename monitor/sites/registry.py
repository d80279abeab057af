"""Adding, finding and changing the sites on the list."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatch
from typing import Any, Literal
from urllib.parse import urljoin

from sqlalchemy import ColumnElement, Connection, Row, bindparam, insert, select, true, update

from db import tables as t
from db.engine import add_if_new
from documents.errors import InputError
from documents.messages import Message
from monitor.history.storing import hold_sites
from monitor.settings import Settings
from monitor.settings.sectors import ALL, bare_name
from monitor.sites.addresses import SiteKey, clean_url, site_key
from monitor.store import Store

Site = Row[Any]  # of the `sites` table
Outcome = Literal["added", "updated", "unchanged"]
DEFAULT_SECTOR = "other"

_ON_HOST = (
    select(t.sites, t.site_keys.c.shop)
    .join(t.site_keys)
    .where(t.site_keys.c.host == bindparam("host"))
)


@dataclass(frozen=True)
class Entry:
    """What a person says of a site. A blank leaves what is stored."""

    url: str
    name: str = ""
    sector: str = ""
    organisation: str = ""
    policy_url: str = ""
    tags: dict[str, str] = field(default_factory=dict)


def find_site(connection: Connection, url: str) -> Site:
    """The site at this address, or that once was."""
    key = site_key(url)
    neighbours = connection.execute(_ON_HOST, {"host": key.host}).all()
    shop = key.shop if any(site.shop for site in neighbours) else ""
    for site in neighbours:
        if site.shop == shop:
            return site
    raise InputError(
        Message("{url} is not on the site list; add it with `marsad sites add`", url=url)
    )


def in_sector(settings: Settings, name: str | None) -> ColumnElement[bool]:
    if name is None or name == ALL:
        return true()
    return t.sites.c.sector == settings.sector_names().key(name)


def choose_sites(
    store: Store, sector: str | None, urls: Sequence[str]
) -> list[ColumnElement[bool]]:
    """Conditions on the `sites` table. Without a sector or addresses, every site meets them."""
    chosen = [in_sector(store.settings, sector)]
    if urls:
        with store.reading() as connection:
            chosen.append(t.sites.c.id.in_([find_site(connection, url).id for url in urls]))
    return chosen


def change_site(connection: Connection, site_id: int, **values: object) -> None:
    hold_sites(connection, [site_id])
    connection.execute(update(t.sites).where(t.sites.c.id == site_id), values)
    if values.keys() & {"url", "pinned_url"}:
        visit = update(t.visits).where(t.visits.c.site_id == site_id)
        connection.execute(visit, {"memory": {}, "due_at": None})


def set_archived(connection: Connection, site_id: int, since: datetime | None) -> None:
    """An archived site keeps its history, and is no longer checked."""
    change_site(connection, site_id, archived_at=since)


class Registry:
    """Writes to the site list within one transaction."""

    def __init__(self, store: Store, connection: Connection) -> None:
        self._connection = connection
        self._now = store.clock.now()
        self._platforms = store.settings.shared_hosts
        self._sectors = store.settings.sector_names()

    def locate(self, entry: Entry) -> tuple[SiteKey, Site | None]:
        key = site_key(entry.url)
        neighbours = self._connection.execute(_ON_HOST, {"host": key.host}).all()
        if not self._is_platform(key.host, neighbours):
            if not (neighbours and _is_another_shop(neighbours[0], key, entry.name)):
                return key._replace(shop=""), neighbours[0] if neighbours else None
            self._mark_as_platform(key.host, neighbours[0])
            return key, None
        return key, next((site for site in neighbours if site.shop == key.shop), None)

    def save(self, entry: Entry) -> tuple[int, Outcome]:
        given = self._given_values(entry)
        key, site = self.locate(entry)
        if site is None:
            return self._add(key, given), "added"
        given["tags"] = site.tags | given["tags"]
        if site_key(site.url).host != key.host:
            del given["url"]  # an old list must not undo a move
        changed = {name: value for name, value in given.items() if getattr(site, name) != value}
        if changed:
            change_site(self._connection, site.id, **changed)
        return site.id, "updated" if changed else "unchanged"

    def edit(self, site_id: int, entry: Entry) -> None:
        """Unlike `save`, a blank organisation or policy address clears the stored one."""
        given = {"organisation": None, "pinned_url": None} | self._given_values(entry)
        site = self._connection.execute(select(t.sites).filter_by(id=site_id)).one()
        editable = given.keys() - {"url", "tags"}
        if changed := {
            name: given[name] for name in editable if given[name] != getattr(site, name)
        }:
            change_site(self._connection, site_id, **changed)

    def move(self, site: Site, new_url: str) -> None:
        key, occupant = self.locate(Entry(new_url))
        if occupant and occupant.id != site.id:
            raise InputError(
                Message("{url} is already on the list, as {name}", url=new_url, name=occupant.name)
            )
        add_if_new(self._connection, t.site_keys, site_id=site.id, **key._asdict())
        change_site(self._connection, site.id, url=clean_url(new_url))

    def _given_values(self, entry: Entry) -> dict[str, Any]:
        values = {
            "url": clean_url(entry.url),
            "name": _one_line(entry.name),
            "sector": entry.sector and self._sectors.key(entry.sector),
            "organisation": _one_line(entry.organisation),
            "pinned_url": entry.policy_url and _pinned_url(entry),
        }
        return {name: value for name, value in values.items() if value} | {"tags": entry.tags}

    def _add(self, key: SiteKey, given: dict[str, Any]) -> int:
        if "sector" not in given:
            given["sector"] = self._sectors.key(DEFAULT_SECTOR)
        name = given.get("organisation") or "/".join(filter(None, key))
        values = {"name": name, "added_at": self._now} | given
        added = self._connection.execute(insert(t.sites).returning(t.sites.c.id), values)
        site_id: int = added.scalar_one()
        self._connection.execute(insert(t.site_keys), key._asdict() | {"site_id": site_id})
        self._connection.execute(insert(t.visits), {"site_id": site_id})
        return site_id

    def _is_platform(self, host: str, neighbours: Sequence[Site]) -> bool:
        known = any(fnmatch(host, platform) for platform in self._platforms)
        return known or any(site.shop for site in neighbours)

    def _mark_as_platform(self, host: str, first_shop: Site) -> None:
        on_host = update(t.site_keys).where(t.site_keys.c.host == host)
        self._connection.execute(on_host, {"shop": site_key(first_shop.url).shop})


def _is_another_shop(site: Site, key: SiteKey, name: str) -> bool:
    """Two names at two paths of one host show it to be a platform, though no setting lists it."""
    other = site_key(site.url)
    other_path = other.host == key.host and key.shop and other.shop not in ("", key.shop)
    return bool(other_path and name and bare_name(name) != bare_name(site.name))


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
    return " ".join(text.replace("\0", " ").split())
