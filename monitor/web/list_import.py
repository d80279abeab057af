"""Importing a site list, after a look at what it would change."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict

from fastapi import Response

from documents.errors import InputError
from documents.snapshot import Part
from monitor.i18n.columns import column_title
from monitor.sites.importing import ImportReport, import_sites
from monitor.web.view import View

_MOST_HELD = 8


def import_or_preview(view: View, file: Part, accept: Callable[[ImportReport], bool]) -> Response:
    report = import_sites(view.store, file, accept)
    plan, held = _digest(file, report), _previewed(view)
    if not report.applied:
        held[plan] = file
        for old in list(held)[:-_MOST_HELD]:
            held.pop(old, None)
    template = "admin/sites.html" if report.applied else "admin/import.html"
    return view.render(template, report=asdict(report), plan=plan, column_title=column_title)


def confirm_preview(view: View, plan: str) -> Response:
    """If the list has changed since the preview, a new one is shown."""
    if not (file := _previewed(view).pop(plan, None)):
        raise InputError(view.say("This preview has expired. Choose the file again."))
    return import_or_preview(view, file, lambda report: _digest(file, report) == plan)


def _digest(file: Part, report: ImportReport) -> str:
    return hashlib.sha256(file.body + ascii((report.new_sites, report.edits)).encode()).hexdigest()


def _previewed(view: View) -> dict[str, Part]:
    state = view.request.app.state
    files: dict[str, Part] = getattr(state, "previewed_lists", {})
    state.previewed_lists = files
    return files
