"""Which listed site an address names. One body's history must never pass to another."""

from collections.abc import Sequence
from fnmatch import fnmatch
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from db import tables as t
from monitor.settings.sectors import bare_name
from monitor.sites.addresses import SiteKey, place_of, site_key

Site = Row[Any]  # of the `sites` table
_DEEPEST = 8  # steps of a path that may name a site
_ON_HOST = t.site_keys.c.host == bindparam("host")
_HOLDERS = (
    select(t.sites, t.site_keys.c.shop)
    .join(t.site_keys)
    .where(_ON_HOST, t.site_keys.c.shop.in_(bindparam("shops", expanding=True)))
)
_ANY_SHOP = select(t.site_keys.c.shop).where(_ON_HOST, t.site_keys.c.shop > "").limit(1)


class Location(NamedTuple):
    key: SiteKey
    site: Site | None = None  # the one that is meant
    neighbour: tuple[Site, str] | None = None  # one that must first move to a narrower key


def holder_of(connection: Connection, url: str) -> Site | None:
    """On a host with several sites, a path that none of them has is nobody's."""
    key, site = site_key(url), _nearest(connection, url)
    is_stray = site and _is_beside(key, site) and _has_shops(connection, key.host)
    return None if is_stray else site


def locate(connection: Connection, url: str, name: str, platforms: Sequence[str]) -> Location:
    """Another name at another place is another body. At the same place, it is a new name."""
    key, site = site_key(url), _nearest(connection, url)
    is_platform = any(fnmatch(key.host, platform) for platform in platforms)
    is_shared = is_platform or _has_shops(connection, key.host)
    if site is None:
        return Location(key if is_shared else key._replace(shop=""))
    held, is_namesake = key._replace(shop=site.shop), bare_name(name) == bare_name(site.name)
    if is_shared and _is_beside(key, site) and (is_platform or not is_namesake):
        return Location(key)
    if is_namesake or not name:
        return Location(held, site)
    if is_former(site, held):
        return Location(held)
    if is_platform or _path(url) == _path(site.url):
        return Location(held, site)
    own = site_key(site.url).shop
    if not site.shop and own != key.shop:
        return Location(key, neighbour=(site, own))
    return Location(key._replace(shop=_path(url)), neighbour=(site, _path(site.url)))


def is_former(site: Site, key: SiteKey) -> bool:
    return key.host != site_key(site.url).host or key.shop not in _shops(site.url)


def take(connection: Connection, location: Location, site_id: int) -> None:
    """A site that has left the address gives it up."""
    if location.neighbour:
        site, shop = location.neighbour
        its_key = update(t.site_keys).filter_by(host=location.key.host, shop=site.shop)
        connection.execute(its_key, {"shop": shop})
    release(connection, location.key)
    connection.execute(insert(t.site_keys), location.key._asdict() | {"site_id": site_id})


def release(connection: Connection, key: SiteKey) -> None:
    connection.execute(delete(t.site_keys).filter_by(**key._asdict()))


def _is_beside(key: SiteKey, site: Site) -> bool:
    """The site holds the bare host, and this is a shop's path other than its own."""
    return not site.shop and key.shop not in ("", site_key(site.url).shop)


def _nearest(connection: Connection, url: str) -> Site | None:
    holders = connection.execute(_HOLDERS, {"host": site_key(url).host, "shops": _shops(url)})
    return max(holders, key=lambda site: len(site.shop), default=None)


def _has_shops(connection: Connection, host: str) -> bool:
    return bool(connection.scalar(_ANY_SHOP, {"host": host}))


def _shops(url: str) -> list[str]:
    """Each key that a site which holds this address could have."""
    steps = place_of(url)[:_DEEPEST]
    return [site_key(url).shop, *("/".join(steps[:depth]) for depth in range(len(steps) + 1))]


def _path(url: str) -> str:
    return "/".join(place_of(url)[:_DEEPEST])
