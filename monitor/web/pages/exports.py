"""Exports and freezes."""

import shutil
from pathlib import Path
from typing import Annotated

from fastapi import Form, Query, Response

from monitor.history.spans import OriginFilter
from monitor.research.exports.dataset import OPTIONAL, Selection, export
from monitor.research.exports.dictionary import dictionary
from monitor.research.exports.formats import WORKBOOK, Format
from monitor.research.freezes import damaged_freezes, list_freezes, make_freeze
from monitor.web.downloads import download_slot, file_download
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@section.page("/reports/exports", "research/exports.html", tables=["dictionary"])
def exports(view: View) -> Data:
    """The tables that can be exported, their columns, and the freezes."""
    freezes = [freeze.model_dump() for freeze in reversed(list_freezes(view.settings))]
    return {
        "tables": OPTIONAL,
        "dictionary": dictionary(),
        "freezes": freezes,
        "damaged": damaged_freezes(view.settings),
    }


@section.get("/reports/exports/file")
@section.get("/api/reports/exports/file")
def export_file(
    view: View,
    file_format: Annotated[Format, Query(alias="format")] = "csv",
    table: Annotated[list[str] | None, Query()] = None,
    sector: str | None = None,
    origin: OriginFilter = "all",
) -> Response:
    """One workbook, or a ZIP file with a file for each table."""
    selection = Selection(sector, origin)
    name = f"marsad-{view.store.freeze.name if view.store.freeze else 'export'}"
    with download_slot(view) as (store, folder):
        export(store, tables := folder / "tables", file_format, table or (), selection)
        if file_format == "xlsx":
            return file_download((tables / WORKBOOK).rename(folder / f"{name}.xlsx"), XLSX)
        return file_download(Path(shutil.make_archive(str(folder / name), "zip", tables)))


@section.post("/reports/freezes", role="admin")
def freeze(view: View, name: Annotated[str, Form()]) -> Response:
    made = make_freeze(view.store, name.strip())
    return view.redirect("/reports/exports", view.say("Frozen: {n}", n=made.name))
