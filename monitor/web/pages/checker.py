"""Assessing a pasted or uploaded policy. Nothing of it is stored."""

from typing import Annotated
from urllib.parse import quote

from fastapi import File, Form, Response, UploadFile

from documents.document import Block, Document
from monitor.pipeline.single_file import check_file
from monitor.rendering.spreadsheets import as_table, csv_text
from monitor.web.findings import finding_rows
from monitor.web.marking import marked_blocks
from monitor.web.section import Data, Section
from monitor.web.uploads import given_file
from monitor.web.view import View

section = Section()
Upload = Annotated[UploadFile | None, File(description="PDF, DOCX, HTML, Markdown or text.")]
Pasted = Annotated[str, Form(description="Used if there is no file.")]


@section.get("/check")
def checker(view: View) -> Response:
    return view.render("checker.html", result=None, text="")


@section.post("/api/check", role="viewer", writes=False)
def check_policy(view: View, file: Upload = None, text: Pasted = "") -> Data:
    """What `marsad check --json` gives for one file. Nothing is stored."""
    part = given_file(view, file, text)
    return check_file(part, view.settings, view.store.model, view.language)


@section.post("/check", role="viewer", writes=False)
def checked(view: View, file: Upload = None, text: Pasted = "") -> Response:
    result = check_policy(view, file, text)
    findings = finding_rows(result)
    document = Document(tuple(map(Block, result["text"].split("\n"))))
    quotes = {row["key"]: row["evidence"] for row in findings if row["present"]}
    tables = {"findings": findings} | {name: result[name] for name in ("data_clauses", "facts")}
    return view.render(
        "checker.html",
        text=text,
        result=result,
        findings=findings,
        blocks=marked_blocks(document, quotes),
        # The server keeps nothing to download later, so the page carries the files.
        files={name: f"data:text/csv,{quote(csv_text(as_table(r)))}" for name, r in tables.items()},
    )
