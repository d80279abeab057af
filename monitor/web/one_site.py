"""What every page about one site starts from."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from fastapi import HTTPException
from sqlalchemy import Connection, Select

from db import tables as t
from monitor.history.texts import Texts
from monitor.history.views import StoredVersion, load_version, site_versions, version_at
from monitor.trends.periods import end_of_day
from monitor.web.listing import describe_site
from monitor.web.site_cache import SITE, SITE_OR_SIDE, Site
from monitor.web.view import View


def known_site(connection: Connection, site_id: int, among: Select[Any] = SITE) -> Site:
    row = connection.execute(among.where(t.sites.c.id == site_id)).first()
    if row is None:
        raise HTTPException(404)
    return row


class OneSite:
    def __init__(self, view: View, texts: Texts, site_id: int) -> None:
        row = known_site(texts.connection, site_id, SITE_OR_SIDE)
        self.id, self.row, self.texts, self.connection = site_id, row, texts, texts.connection
        self.versions = list(site_versions(view.settings, self.connection, site_id))
        checking = site_id in view.app_state.checks.pending
        self.data: dict[str, Any] = {
            "site": describe_site(view, row) | {"checking": checking},
            "versions": self.versions,
        }

    def version(self, number: int | None = None, on: date | None = None) -> StoredVersion | None:
        """The one asked for, else the last seen by that day, else the latest."""
        if number and number > len(self.versions):
            raise HTTPException(404)
        usual = version_at(self.connection, self.id, end_of_day(on)) if on else len(self.versions)
        chosen = number or usual
        return load_version(self.texts, self.id, chosen) if chosen else None

    def described(self, version: StoredVersion | None) -> dict[str, Any] | None:
        return self.versions[version.row.number - 1] if version else None


@contextmanager
def one_site(view: View, site_id: int) -> Iterator[OneSite]:
    _ = view.cached  # before a connection is held
    with view.store.reading() as connection:
        yield OneSite(view, Texts(view.store, connection).of_site(site_id), site_id)
