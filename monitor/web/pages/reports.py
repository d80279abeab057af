"""Reports and evidence packs."""

from typing import Annotated

from fastapi import Query, Response

from documents.errors import InputError
from documents.messages import Language, Message
from monitor.history.spans import OriginFilter
from monitor.regulator.evidence.pack import pack_name, write_pack
from monitor.regulator.reports.building import build_report
from monitor.regulator.reports.figures import Request
from monitor.regulator.reports.period import quarters_with_history
from monitor.regulator.subjects import site_named
from monitor.rendering.printouts.formats import MEDIA_TYPES, Format
from monitor.research.freezes import list_freezes
from monitor.web.answers import download
from monitor.web.downloads import download_slot, file_download
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()


@section.page("/reports", "reports.html")
def reports(view: View) -> Data:
    """The quarters and freezes that a report can be made of."""
    freezes = [freeze.name for freeze in list_freezes(view.settings)]
    return {"quarters": quarters_with_history(view.store), "freezes": freezes}


@section.get("/reports/file")
@section.get("/api/reports/file")
def report_file(
    view: View,
    period: str | None = None,
    first: Annotated[str | None, Query(alias="from")] = None,
    last: Annotated[str | None, Query(alias="to")] = None,
    sector: str | None = None,
    language: Language | None = None,
    file_format: Annotated[Format, Query(alias="format")] = "pdf",
    names: bool = False,
    origin: OriginFilter = "all",
) -> Response:
    """A report on `period` (2025-Q1, 2025-03 or 2025), or on the days `from` and `to`."""
    named = None if first or last else period
    request = Request(named, first, last, sector, names, origin)
    with download_slot(view) as (store, _):
        built = build_report(store, request, language or view.language, file_format)
    return download(built.file_name, built.content, MEDIA_TYPES[file_format])


@section.get("/reports/evidence")
@section.get("/api/reports/evidence")
def evidence(view: View, site: str, language: Language | None = None) -> Response:
    """The evidence pack of the site at this address, or with this in its name, as a ZIP file."""
    if view.store.freeze:
        raise InputError(Message("a freeze does not hold the pages that an evidence pack needs"))
    with download_slot(view) as (store, folder):
        with store.reading() as connection:
            found = site_named(connection, site)
        file = folder / pack_name(store, found.url)
        write_pack(store, found.id, file, language or view.language)
        return file_download(file)
