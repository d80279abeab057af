"""Importing the past, and what the imports cover."""

from typing import Annotated

from fastapi import Form, HTTPException, Response, UploadFile
from sqlalchemy import select

from db import tables as t
from documents.errors import InputError
from monitor.backfill.background import BackgroundSearch
from monitor.backfill.coverage import COVERAGE, coverage
from monitor.backfill.withdrawing import list_imports, withdraw_import
from monitor.i18n.typed_dates import parse_moment
from monitor.sites.registry import find_site, in_sector
from monitor.trends.periods import parse_month
from monitor.web import keys
from monitor.web.one_site import known_site
from monitor.web.paging import PageNumber, page_of
from monitor.web.section import Data, Section
from monitor.web.uploads import given_file
from monitor.web.view import View

section = Section()
_PAGE = "/reports/backfill"
Field = Annotated[str, Form()]


@section.page(_PAGE, "research/backfill.html", tables=["coverage"])
def backfill(view: View) -> Data:
    """What the imports cover in each year and sector, and how the last Wayback search stands."""
    search = _search(view)
    with view.store.reading() as connection:
        return {
            "coverage": coverage(connection),
            "meanings": {key: words.say(view.language) for key, words in COVERAGE.items()},
            "search": search.status if search else None,
        }


@section.post(f"{_PAGE}/file", role="admin")
def from_file(
    view: View,
    site: Field,
    at: Field,
    file: UploadFile,
    no_policy: Annotated[bool, Form()] = False,
    date_is_right: Annotated[bool, Form()] = False,
) -> Response:
    from monitor.backfill.files import TIE, import_file

    with view.store.reading() as connection:
        site_id = find_site(connection, site).id
    part, moment = given_file(view, file), parse_moment(at, view.store.clock.now())
    done = import_file(
        view.store,
        site_id,
        part,
        moment,
        no_policy,
        author=view.user_name,
        date_is_right=date_is_right,
    )
    said = view.say("Imported.")
    if not done.added:
        said = view.say("It was imported already.")
    if done.tied:
        said += f" {TIE.say(view.language)}"
    return view.redirect(_PAGE, said)


@section.post(f"{_PAGE}/manifest", role="admin")
def from_manifest(
    view: View, file: UploadFile, dates_are_right: Annotated[bool, Form()] = False
) -> Response:
    from monitor.backfill.batches import import_folder
    from monitor.backfill.folders import zipped

    folder = zipped(given_file(view, file))
    done = import_folder(view.store, folder, author=view.user_name, dates_are_right=dates_are_right)
    if done.remarks:
        return view.render("research/manifest_import.html", 400 if done.refused else 200, done=done)
    return view.redirect(_PAGE, done.message.say(view.language))


@section.post(f"{_PAGE}/warc", role="admin")
def from_warc(view: View, file: UploadFile) -> Response:
    from monitor.backfill.warc import import_warcs

    try:
        totals = import_warcs(view.store, [(file.filename or "", file.file)], author=view.user_name)
    except InputError as error:  # the error page would say that nothing was changed
        return view.render("research/warc_fault.html", 400, cause=error.message)
    said = view.say(
        "Sites with a policy: {with_policy} of {sites}. New checks: {new_checks}.", **vars(totals)
    )
    return view.redirect(_PAGE, said)


@section.post(f"{_PAGE}/wayback", role="admin")
def from_wayback(
    view: View, first: Field = "", last: Field = "", sector: Field = "", site: Field = ""
) -> Response:
    from monitor.backfill.wayback import import_wayback

    if (running := _search(view)) and running.status["running"]:
        raise InputError(view.say("A search is running already."))
    store, chosen = view.store, [in_sector(view.store, sector or None)]
    if site:
        with store.reading() as connection:
            chosen.append(t.sites.c.id == find_site(connection, site).id)
    since, until = (parse_month(month) if month else None for month in (first, last))
    view.request.app.state.wayback_search = BackgroundSearch(
        lambda progress, watcher: import_wayback(
            store, chosen, since, until, False, progress, view.user_name, watcher
        )
    )
    return view.redirect(_PAGE)


@section.post(f"{_PAGE}/wayback/stop", role="admin")
def stop_wayback(view: View) -> Response:
    if search := _search(view):
        search.stop()
    return view.redirect(_PAGE)


@section.page("/reports/imports", "research/imports.html", role="reviewer", tables=["imports"])
def imports(view: View, site: keys.Number | None = None, page: PageNumber = 1) -> Data:
    """The imports of past copies, of all sites or of one, with those that were withdrawn."""
    with view.store.reading() as connection:
        name = known_site(connection, site).name if site else None
        shown, paging = page_of(view, list_imports(connection, site), page)
    return {"imports": shown, "paging": paging, "site_id": site, "name": name}


@section.post("/reports/imports/{number}/withdraw", role="reviewer")
def withdraw(
    view: View,
    number: keys.Id,
    site: Annotated[keys.Number | None, Form()] = None,
    note: Annotated[str, Form(max_length=5000)] = "",
) -> Response:
    """A reviewer may supply a copy, and so may take that back. The rest is for an admin."""
    with view.store.reading() as connection:
        origin = connection.scalar(select(t.imports.c.origin).filter_by(id=number))
    if origin != "supplied" and not view.may("admin"):
        raise HTTPException(403)
    count = withdraw_import(view.store, number, view.user_name, note.strip(), site)
    said = view.say("Checks withdrawn: {n}.", n=count)
    return view.redirect("/reports/imports" + (f"?site={site}" if site else ""), said)


def _search(view: View) -> BackgroundSearch | None:
    return getattr(view.request.app.state, "wayback_search", None)
