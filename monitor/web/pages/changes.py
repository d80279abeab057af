"""The log of regressions and improvements, as a page and as a feed."""

import uuid
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement

from db import tables as t
from monitor.settings.sectors import ALL
from monitor.web import keys
from monitor.web.change_log import BETTER, REAL, WORSE, by_edit, describe_change, select_changes
from monitor.web.paging import fetch_page
from monitor.web.section import Data, Section
from monitor.web.series import sector_key
from monitor.web.templating import in_xml
from monitor.web.view import View

section = Section()
_IN_A_FEED = 300


class Chosen(BaseModel):
    sector: str | None = None
    site: keys.Number | None = Field(None, description="A site's id.")
    kind: Literal["regression", "improvement"] | None = None
    key: keys.RegressionKey | None = None
    page: int = Field(1, ge=1, description="Fifty changes to a page.")

    def conditions(self, view: View) -> list[ColumnElement[bool]]:
        conditions = [{"regression": WORSE, "improvement": BETTER, None: REAL}[self.kind]]
        if self.sector and self.sector != ALL:
            conditions.append(t.sites.c.sector == sector_key(view, self.sector))
        if self.site:
            conditions.append(t.changes.c.site_id == self.site)
        return conditions + ([t.changes.c.key == self.key] if self.key else [])


@section.page("/changes", "changes.html", tables=["changes"])
def changes(view: View, chosen: Annotated[Chosen, Query()]) -> Data:
    """Newest first, less what is dismissed or only suspected. `/changes.atom` takes the same."""
    query = select_changes(*chosen.conditions(view))
    with view.store.reading() as connection:
        rows, paging = fetch_page(view, connection, query, chosen.page)
    described = [describe_change(row, view.language) for row in rows]
    return {"filters": chosen.model_dump(), "changes": described, "paging": paging}


@section.get("/changes.atom")
def feed(view: View, chosen: Annotated[Chosen, Query()]) -> Response:
    query = select_changes(*chosen.conditions(view)).limit(_IN_A_FEED)
    with view.store.reading() as connection:
        rows = connection.execute(query).all()
    edits = by_edit([describe_change(row, view.language) for row in rows])
    whole = edits[:-1] if len(rows) == _IN_A_FEED else edits  # the last may have been cut
    entries = {_entry_id(edit[0]): edit for edit in whole}
    body = view.text("changes.atom", entries=entries, sector=chosen.sector)
    return Response(in_xml(body), media_type="application/atom+xml; charset=utf-8")


def _entry_id(change: Data) -> str:
    """The same whichever address or language the feed is read at."""
    name = f"{change['site_id']} {change['first_seen'].isoformat()}"
    return uuid.uuid5(uuid.NAMESPACE_URL, f"marsad:{name}").urn
