"""Assessing a pasted or uploaded policy. Nothing of it is stored."""

from itertools import chain
from typing import Annotated
from urllib.parse import quote

from fastapi import File, Form, HTTPException, Response, UploadFile
from pydantic import TypeAdapter, ValidationError

from documents.reading import read_policy
from documents.reasons import REASONS
from documents.snapshot import Reading
from monitor.pipeline.single_file import check_file, check_reading
from monitor.rendering.spreadsheets import csv_text
from monitor.web.findings import finding_tables
from monitor.web.marking import marked_blocks
from monitor.web.section import Data, Section
from monitor.web.uploads import given_file
from monitor.web.view import View
from monitor.web.worded import worded_table

section = Section()
Upload = Annotated[UploadFile | None, File(description="PDF, DOCX, HTML, Markdown or text.")]
Pasted = Annotated[str, Form(description="Used if there is no file.")]
_SHOWN = TypeAdapter(tuple[str, Reading])  # a file's name, and what was read from it


@section.get("/check")
def checker(view: View) -> Response:
    return view.render("checker.html", result=None, text="")


@section.post("/api/check", role="viewer", writes=False)
def check_policy(view: View, file: Upload = None, text: Pasted = "") -> Data:
    """What `marsad check --json` gives for one file. Nothing is stored."""
    part = given_file(view, file, text)
    return check_file(part, view.settings, view.store.model, view.language)


@section.post("/check", role="viewer", writes=False)
def checked(
    view: View, file: Upload = None, text: Pasted = "", shown: Annotated[str | None, Form()] = None
) -> Response:
    """Changing the language or calendar sends the form too, with what is `shown` on the page."""
    if shown is None or (file and file.filename):
        part = given_file(view, file, text)
        return _result(view, text, part.url, read_policy([part]))
    if not shown:
        return view.render("checker.html", result=None, text=text)
    try:
        name, reading = _SHOWN.validate_json(shown)
    except ValidationError:
        raise HTTPException(400) from None
    if reading.reason not in REASONS:
        raise HTTPException(400)
    return _result(view, text, name, reading)


def _result(view: View, text: str, name: str, reading: Reading) -> Response:
    result = check_reading(name, reading, view.settings, view.store.model, view.language)
    tables = finding_tables(result)
    quotes = {row["key"]: row["evidence"] for row in chain(*tables.values()) if row["present"]}
    tables |= {name: result[name] for name in ("data_clauses", "facts")}
    return view.render(
        "checker.html",
        **tables,
        text=text,
        result=result,
        blocks=marked_blocks(reading.document, quotes) if reading.document else [],
        # The server keeps nothing to show again or to download later, so the page carries it.
        shown=_SHOWN.dump_json((name, reading)).decode(),
        files={name: _as_a_link(view, rows) for name, rows in tables.items()},
    )


def _as_a_link(view: View, rows: list[Data]) -> str:
    return f"data:text/csv,{quote(csv_text(worded_table(view, rows)))}"
