"""Sweeps: cases for a whole list of sites, their letters, and how they went."""

from collections import Counter

from fastapi import HTTPException, Response

from classifier.catalogue import gravity
from documents.errors import InputError
from documents.messages import Language
from monitor.history.gaps import ITEMS
from monitor.regulator.cases import sweeps
from monitor.regulator.cases.bundle import bundle_name, write_bundle
from monitor.regulator.cases.opening import AlreadyFollowedError
from monitor.regulator.cases.progress import sweep_view
from monitor.web.case_forms import Field, FormatQuery, OpeningForm
from monitor.web.downloads import download_slot, file_download
from monitor.web.paging import PAGE_SIZE, PageNumber, page_of
from monitor.web.section import Data, Section
from monitor.web.sweep_aim import aim_of
from monitor.web.view import View

section = Section()


@section.page("/cases/sweeps/new", "cases/new_sweep.html", role="reviewer")
def new_sweep(view: View, of: str = "/worklist") -> Data:
    """What a sweep would open, with its first fifty organisations.

    `of` is a list's address, like `/worklist?sector=health`.
    """
    aim, known = aim_of(view, of), view.app_state.gaps.now(view.cached)
    with view.store.reading() as connection:
        plan = sweeps.plan_sweep(connection, aim, known)
    found = {(site.owner, key) for _, gaps in plan.cases for site, keys in gaps for key in keys}
    counts = Counter(key for _, key in found)
    return {
        "of": of,
        "matched": len(aim.site_ids),
        "cases": len(plan.cases),
        "organisations": [name for name, _ in plan.cases[:PAGE_SIZE]],
        "sites_followed": plan.sites_followed,
        "sites_without_gaps": plan.sites_without_gaps,
        "gaps": [
            {"key": key, "title": ITEMS[key].title(view.language), "sites": counts[key]}
            for key in sorted(counts, key=gravity)
        ],
    }


@section.post("/cases/sweeps/new", role="reviewer")
def open_sweep(view: View, of: Field, form: OpeningForm, name: Field = "") -> Response:
    aim = aim_of(view, of)._replace(only=form.gaps)
    try:
        number = sweeps.open_sweep(view.store, aim, name, form.details, view.user_name)
    except AlreadyFollowedError as error:
        path = f"/cases/sweeps/{error.sweep_id}" if error.sweep_id else f"/cases/{error.case_id}"
        return view.redirect(path, view.say("These gaps are followed up here."))
    return view.redirect(f"/cases/sweeps/{number}", view.say("Saved.", context="case"))


@section.page(
    "/cases/sweeps/{number}", "cases/sweep.html", role="reviewer", tables=["sectors", "cases"]
)
def sweep(view: View, number: int, page: PageNumber = 1) -> Data:
    """A sweep's cases, and by sector how many are fixed or overdue, with the time to fix."""
    try:
        found = sweep_view(view.store, number, view.app_state.gaps.now(view.cached))
    except InputError:
        raise HTTPException(404) from None
    shown, paging = page_of(view, found["cases"], page)
    return found | {"cases": shown, "paging": paging}


@section.get("/cases/sweeps/{number}/letters", role="reviewer")
@section.get("/api/cases/sweeps/{number}/letters", role="reviewer")
def letters(
    view: View, number: int, language: Language = "ar", file_format: FormatQuery = "docx"
) -> Response:
    """One ZIP file of a sweep's letters, each with its evidence."""
    with download_slot(view) as (store, folder):
        file = folder / bundle_name(store, number, language)
        write_bundle(store, number, file, language, file_format)
        return file_download(file)


@section.post("/cases/sweeps/{number}/close", role="reviewer")
def close(view: View, number: int, reason: Field = "") -> Response:
    sweeps.close_sweep(view.store, number, view.user_name, reason)
    return view.redirect(f"/cases/sweeps/{number}", view.say("Saved.", context="case"))
