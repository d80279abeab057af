"""The log of regressions and improvements, as a page and as a feed."""

import uuid
from itertools import chain
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Select, select

from db import tables as t
from documents.errors import InputError
from monitor.history.side_documents import is_of_site
from monitor.history.texts import Texts
from monitor.history.translations import newest_first
from monitor.settings.sectors import ALL
from monitor.web import keys
from monitor.web.change_log import (
    BETTER,
    DOUBTFUL,
    REAL,
    WORSE,
    by_edit,
    describe_change,
    describe_notes,
    select_changes,
)
from monitor.web.paging import Paging, fetch_page, page_of
from monitor.web.rewordings import describe_rewordings, rewordings
from monitor.web.section import Data, Section
from monitor.web.templating import in_xml
from monitor.web.view import View

section = Section()
_IN_A_FEED = 300
_LATEST_NOTES = 10


class Chosen(BaseModel):
    sector: str | None = None
    site: keys.Number | None = Field(None, description="A site's id.")
    kind: Literal["regression", "improvement", "doubtful", "reworded", "editions"] | None = None
    key: keys.RegressionKey | None = None
    page: int = Field(1, ge=1, description="Fifty changes to a page.")

    def sites(self, view: View) -> list[ColumnElement[bool]]:
        conditions = [is_of_site(self.site)] if self.site else []
        if self.sector and self.sector != ALL:
            conditions.append(t.sites.c.sector == view.store.sector_key(self.sector))
        return conditions

    def query(self, view: View) -> Select[Any]:
        if self.kind == "reworded":
            raise InputError(view.say("Reworded clauses have no feed."))
        if self.kind == "editions":
            raise InputError(view.say("Notes on editions have no feed."))
        kind = {"regression": WORSE, "improvement": BETTER, "doubtful": DOUBTFUL, None: REAL}
        of_key = [t.changes.c.key == self.key] if self.key else []
        return select_changes(kind[self.kind], *self.sites(view), *of_key)


@section.page("/changes", "changes.html", tables=["changes", "editions"])
def changes(view: View, chosen: Annotated[Chosen, Query()]) -> Data:
    """Newest first, less what is dismissed or only suspected. `/changes.atom` takes the same.

    Doubtful regressions and reworded clauses are listed only when `kind` asks for them.
    `editions` has the latest notes on Arabic and English editions, and with that `kind`, all.
    """
    data: Data = {"filters": chosen.model_dump(), "changes": []}
    notes = _notes(view, chosen)
    if chosen.kind == "editions":
        shown, paging = page_of(view, notes, chosen.page)
        return data | {"editions": describe_notes(shown, view.language), "paging": paging}
    described, paging = (_reworded if chosen.kind == "reworded" else _recorded)(view, chosen)
    latest = describe_notes(notes[:_LATEST_NOTES], view.language)
    return data | {"changes": described, "editions": latest, "paging": paging}


def _notes(view: View, chosen: Chosen) -> list[Data]:
    if chosen.kind != "editions" and (chosen.kind or chosen.key or chosen.page > 1):
        return []
    by_document = view.app_state.edition_notes.now(view.cached)
    if sites := chosen.sites(view):
        with view.store.reading() as connection:
            ids = connection.scalars(select(t.sites.c.id).where(*sites))
            by_document = {each: by_document[each] for each in ids if each in by_document}
    return newest_first(chain.from_iterable(by_document.values()))


def _recorded(view: View, chosen: Chosen) -> tuple[list[Data], Paging]:
    query = chosen.query(view)
    with view.store.reading() as connection:
        rows, paging = fetch_page(view, connection, query, chosen.page)
    return [describe_change(row, view.language) for row in rows], paging


def _reworded(view: View, chosen: Chosen) -> tuple[list[Data], Paging]:
    sites = chosen.sites(view)
    with view.store.reading() as connection:
        found, paging = page_of(view, list(rewordings(connection, chosen.key, *sites)), chosen.page)
        texts = Texts(view.store, connection)
        return list(describe_rewordings(texts, found, view.language)), paging


@section.get("/changes.atom")
def feed(view: View, chosen: Annotated[Chosen, Query()]) -> Response:
    query = chosen.query(view).limit(_IN_A_FEED)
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
