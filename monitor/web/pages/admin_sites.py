"""Changing the site list, and asking for checks."""

from typing import Annotated

from fastapi import File, Form, Response, UploadFile
from sqlalchemy import select

from db import tables as t
from documents.errors import InputError
from documents.snapshot import Part
from monitor.settings.sectors import ALL
from monitor.sites.importing import STARTER_LIST
from monitor.sites.registry import Entry, Registry, in_sector, set_archived
from monitor.web import keys
from monitor.web.list_import import confirm_preview, import_or_preview
from monitor.web.one_site import known_site, one_site
from monitor.web.section import Section
from monitor.web.uploads import given_file
from monitor.web.view import View

section = Section()
Typed = Annotated[str, Form(max_length=2000)]


@section.get("/admin", role="admin")
def site_list(view: View) -> Response:
    return view.render("admin/sites.html", report=None)


@section.post("/admin/sites", role="admin")
def add_site(
    view: View,
    url: Typed,
    sector: Typed,
    name: Typed = "",
    organisation: Typed = "",
    policy_url: Typed = "",
) -> Response:
    entry = Entry(url, name, sector, organisation, policy_url.strip())
    with view.store.writing() as connection:
        registry = Registry(view.store, connection)
        if listed := registry.locate(entry).site:
            already = view.say("This site is already on the list.")
            return view.redirect(f"/sites/{listed.id}/manage", already)
        site_id, _ = registry.save(entry)
    return view.redirect(f"/sites/{site_id}", view.say("Added."))


@section.post("/admin/import", role="admin")
def import_list(
    view: View,
    file: Annotated[UploadFile | None, File()] = None,
    preview: Annotated[bool, Form()] = False,
) -> Response:
    """Listed sites are never changed unseen, whether or not a preview is asked for."""
    return import_or_preview(view, given_file(view, file), lambda plan: not (preview or plan.edits))


@section.post("/admin/starter", role="admin")
def import_starter_list(view: View) -> Response:
    starter = Part(STARTER_LIST.name, STARTER_LIST.read_bytes())
    return import_or_preview(view, starter, lambda plan: not plan.edits)


@section.post("/admin/import/confirm", role="admin")
def confirm_import(view: View, plan: Annotated[str, Form()]) -> Response:
    return confirm_preview(view, plan)


@section.get("/sites/{site_id}/manage", role="reviewer")
def manage(view: View, site_id: keys.Id) -> Response:
    with one_site(view, site_id) as site:
        if site.row.side_of:
            return view.redirect(f"/sites/{site.row.side_of}/manage")
        return view.render("site/manage.html", **site.data)


@section.post("/sites/{site_id}/edit", role="admin")
def edit_site(
    view: View,
    site_id: keys.Id,
    url: Typed,
    sector: Typed,
    name: Typed = "",
    organisation: Typed = "",
    policy_url: Typed = "",
    untag: Annotated[list[str] | None, Form()] = None,
) -> Response:
    with view.store.writing() as connection:
        site = known_site(connection, site_id)
        tags = {tag: value for tag, value in site.tags.items() if tag not in (untag or ())}
        entry = Entry(url, name, sector, organisation, policy_url.strip(), tags)
        Registry(view.store, connection).edit(site, entry)
    return view.redirect(f"/sites/{site_id}/manage", view.say("Saved."))


@section.post("/sites/{site_id}/archive", role="admin")
def archive_site(view: View, site_id: keys.Id, archived: Annotated[bool, Form()]) -> Response:
    with view.store.writing() as connection:
        since = known_site(connection, site_id).archived_at or view.now
        set_archived(connection, site_id, since if archived else None)
    return view.redirect(f"/sites/{site_id}/manage", view.say("Saved."))


@section.post("/sites/{site_id}/check", role="admin")
def check_site(view: View, site_id: keys.Id) -> Response:
    with view.store.reading() as connection:
        if known_site(connection, site_id).archived_at:
            raise InputError(view.say("An archived site is not checked."))
    view.app_state.checks.ask_for([site_id])
    return view.redirect(f"/sites/{site_id}")


@section.post("/admin/check", role="admin")
def check_sector(view: View, sector: Typed = ALL) -> Response:
    chosen = (t.sites.c.archived_at.is_(None), in_sector(view.store, sector))
    with view.store.reading() as connection:
        view.app_state.checks.ask_for(connection.scalars(select(t.sites.c.id).where(*chosen)).all())
    return view.redirect("/admin/passes")
