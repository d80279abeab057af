"""Drawing an audit, labelling it blind, and its results."""

from typing import Annotated, Any

from fastapi import Form, HTTPException, Response, UploadFile
from sqlalchemy import Connection

from monitor.history.texts import Texts
from monitor.research.audits.labelling import CRITERIA, add_labels, entry_log, withdraw_entry
from monitor.research.audits.questions import blind_items, reviewer_name
from monitor.research.audits.results import audit_results
from monitor.research.audits.sampling import PER_SECTOR, draw_audit, list_audits
from monitor.research.audits.sheets import read_labels, write_sheet
from monitor.web.downloads import download_slot, file_download
from monitor.web.keys import Number
from monitor.web.pages.exports import XLSX
from monitor.web.section import Data, Section
from monitor.web.uploads import given_file
from monitor.web.view import View

section = Section()
_AUDITS = "/reports/audits"


@section.page(_AUDITS, "research/audits.html", role="reviewer", tables=["audits"])
def audits(view: View) -> Data:
    """The audits, newest first."""
    with view.store.reading() as connection:
        return {"audits": list_audits(connection), "per_sector": PER_SECTOR}


@section.post(_AUDITS, role="admin")
def draw(
    view: View,
    name: Annotated[str, Form()],
    per_sector: Annotated[int, Form(ge=1)] = PER_SECTOR,
    key: Annotated[str, Form()] = "",
) -> Response:
    items = draw_audit(view.store, name.strip(), per_sector, keys=key.split())
    return view.redirect(_AUDITS, view.say("Findings drawn: {n}", n=items))


@section.page(_AUDITS + "/{number}", "research/audit.html", role="reviewer", tables=["sectors"])
def audit(view: View, number: int) -> Data:
    """Its error rates and κ. They would unblind a reviewer, so are withheld while one labels."""
    with view.store.reading() as connection:
        found = _audit(connection, number)
        own = [item.label for item in blind_items(connection, number, view.user_name)]
        results = audit_results(connection, found["name"])
        entries = [
            entry | {"is_own": _is_own(view, entry)} for entry in entry_log(connection, number)
        ]
    left = own.count(None)
    shown = results if left in (0, len(own)) else {"sectors": [], "pairs": []}
    return {"audit": found, "left": left, "entries": entries} | {
        key: shown[key] for key in ("sectors", "pairs")
    }


@section.page(_AUDITS + "/{number}/label", "research/label.html", role="reviewer")
def to_label(view: View, number: int, item: int | None = None) -> Data | Response:
    """The caller's next item, or `item`, with the policy's text and without any verdict."""
    with view.store.reading() as connection:
        found, items = _audit(connection, number), blind_items(connection, number, view.user_name)
        wanted = (n for n, i in enumerate(items) if (i.id == item if item else i.label is None))
        if (place := next(wanted, None)) is None:
            return view.redirect(f"{_AUDITS}/{number}")
        document = Texts(view.store, connection).document(items[place].document)
        own = (entry for entry in entry_log(connection, number) if _is_own(view, entry))
        entry = next((each["id"] for each in own if items[place].id in each["standing"]), None)
    return {
        "audit": {"id": number, "name": found["name"], "items": len(items)},
        "item": items[place]._asdict() | {"place": place + 1},
        "entry": entry,
        "previous": items[place - 1].id if place else None,
        "present_when": CRITERIA[items[place].key].say(view.language),
        "blocks": [block._asdict() for block in document.blocks],
    }


@section.post(_AUDITS + "/{number}/label", role="reviewer")
def label(
    view: View, number: int, item: Annotated[int, Form()], present: Annotated[bool, Form()]
) -> Response:
    add_labels(
        view.store, _name(view, number), view.user_name, {item: present}, author=view.user_name
    )
    return view.redirect(f"{_AUDITS}/{number}/label")


@section.get(_AUDITS + "/{number}/sheet", role="reviewer")
def sheet(view: View, number: int) -> Response:
    with download_slot(view) as (store, folder):
        write_sheet(store, _name(view, number), file := folder / "audit.xlsx", view.language)
        return file_download(file, XLSX)


@section.post(_AUDITS + "/{number}/sheet", role="admin")
def take_sheet(
    view: View, number: int, reviewer: Annotated[str, Form()], file: UploadFile
) -> Response:
    labels = read_labels(given_file(view, file))
    add_labels(
        view.store, _name(view, number), reviewer, labels, file.filename or "", view.user_name
    )
    said = view.say("Labels taken in: {n}", n=len(labels))
    return view.redirect(f"{_AUDITS}/{number}", said)


@section.post(_AUDITS + "/{number}/withdraw", role="reviewer")
def withdraw(
    view: View,
    number: int,
    entry: Annotated[Number, Form()],
    item: Annotated[int | None, Form()] = None,
) -> Response:
    """Reviewers withdraw their own labels, and admins anyone's."""
    name = _name(view, number)
    with view.store.reading() as connection:
        others = [each["id"] for each in entry_log(connection, number) if not _is_own(view, each)]
    if entry in others and not view.may("admin"):
        raise HTTPException(403)
    count = withdraw_entry(view.store, name, entry, view.user_name, item)
    back = f"{_AUDITS}/{number}" + (f"/label?item={item}" if item else "")
    return view.redirect(back, view.say("Labels withdrawn: {n}", n=count))


def _is_own(view: View, entry: Data) -> bool:
    return bool(entry["reviewer"] == reviewer_name(view.user_name))


def _audit(connection: Connection, number: int) -> dict[str, Any]:
    for each in list_audits(connection):
        if each["id"] == number:
            return each
    raise HTTPException(404)


def _name(view: View, number: int) -> str:
    with view.store.reading() as connection:
        return str(_audit(connection, number)["name"])
