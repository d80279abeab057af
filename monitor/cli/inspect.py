"""`marsad inspect`"""

from collections.abc import Iterator
from typing import Any

import typer

from documents.errors import InputError
from monitor.cli.crawl import tell_of_waiting
from monitor.cli.shared import (
    JsonFlag,
    SectorOption,
    SitesOption,
    answer,
    plain,
    progress,
    store_of,
)


def inspect(
    context: typer.Context,
    sector: SectorOption = None,
    site: SitesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Visit sites as a newcomer, and hold what they do against their policies."""
    from sqlalchemy import select

    from db import tables as t
    from monitor.inspections.views import latest_inspection
    from monitor.pipeline.inspecting import inspect_sites
    from monitor.sites.registry import choose_sites

    store = store_of(context)
    chosen = choose_sites(store, sector, site or ())
    if not (site_ids := set(inspect_sites(store, chosen, progress, tell_of_waiting))):
        raise InputError("there is no such site to inspect; see `marsad sites list`")
    with store.reading() as connection:
        rows = connection.execute(select(t.sites).order_by(t.sites.c.id)).all()
        found = [latest_inspection(store.settings, connection, r) for r in rows if r.id in site_ids]

    def show() -> None:
        for line in (line for each in found for line in _lines(each)):
            print(plain(line))

    answer(context, as_json, found, show)


def _lines(site: dict[str, Any]) -> Iterator[str]:
    yield site["url"]
    if site["failure"]:
        yield f"  Not inspected this time: {site['failure']}"
        return
    counted = ("pages", "forms", "third_parties", "cookies")
    yield "  " + ". ".join(f"{n.replace('_', ' ').capitalize()}: {len(site[n])}" for n in counted)
    if not site["rendered"]:
        yield "  No browser was used, so only the markup was read (see `marsad doctor`)."
    for each in site["evidence"]:
        status = "" if each["status"] == "open" else f" [{each['status']}]"
        yield f"  {each['key']}{status}: {each['title']} ({each['citation']})"
        yield from (f"    {seen['page']}  {seen['text']}" for seen in each["seen"])
        yield from (f"    The policy says: «{quote}»" for quote in each["denials"])
