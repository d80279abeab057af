"""Sites whose stored history is not the one that their checks and reviews give."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.exc import NoResultFound

from db import tables as t
from documents.errors import InputError
from monitor.history.derive import History
from monitor.history.editions import editions_in_use
from monitor.history.storing import DERIVED, derived_rows
from monitor.history.texts import ReadOnlyTexts, Texts
from monitor.operations.verify.damage import MALFORMED, Damage
from monitor.pipeline.sharing import on_every_core
from monitor.runtime.progress import Progress
from monitor.store import Store

_STORED = {
    table: select(*(c for c in table.c if c.name != "site_id")).filter_by(site_id=bindparam("site"))
    for table in DERIVED
}


def wrong_histories(store: Store, connection: Connection, progress: Progress) -> Iterator[Damage]:
    editions = editions_in_use(connection)
    if editions and not editions[-1].is_of_this_release:
        return  # the next pass works every history out again
    sites = connection.execute(select(t.sites.c.id, t.sites.c.url).order_by(t.sites.c.id)).all()
    found = on_every_core(store, _problems_of, [site.id for site in sites])
    with progress("Working out each site's history") as report:
        for done, ((site_id, url), problems) in enumerate(zip(sites, found, strict=True), 1):
            for table, problem in problems:
                yield Damage(table, f"site {site_id}", problem, (url,))
            report(done, len(sites))


def _problems_of(store: Store, site_id: int) -> list[tuple[str, str]]:
    with store.reading() as connection:
        texts = ReadOnlyTexts(store, connection).of_site(site_id)
        return list(_problems(texts, site_id)) if texts.edition.is_of_this_release else []


def _problems(texts: Texts, site_id: int) -> Iterator[tuple[str, str]]:
    try:
        derived = derived_rows(History.load(texts, site_id))
        for (table, query), rows in zip(_STORED.items(), derived, strict=True):
            stored = texts.connection.execute(query, {"site": site_id}).mappings()
            if _comparable(stored) != _comparable(rows):
                yield table.name, "differs from what the site's checks and reviews give"
    except (*MALFORMED, NoResultFound, InputError) as error:
        yield t.versions.name, f"cannot be worked out from the site's records ({error})"


def _comparable(rows: Iterable[Mapping[Any, Any]]) -> list[str]:
    """As JSON, in which a tuple is a list and an enumeration is its value."""
    return sorted(json.dumps(dict(row), sort_keys=True, default=str) for row in rows)
