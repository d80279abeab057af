"""Changing the site list, and asking for checks."""

from dataclasses import asdict
from typing import Annotated

from fastapi import File, Form, Response, UploadFile
from sqlalchemy import select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from documents.snapshot import Part
from monitor.settings.sectors import ALL
from monitor.sites.addresses import clean_url
from monitor.sites.importing import STARTER_LIST, import_sites
from monitor.sites.registry import Entry, Registry, in_sector, set_archived
from monitor.web import keys
from monitor.web.one_site import known_site, one_site
from monitor.web.section import Link, Section
from monitor.web.uploads import given_file
from monitor.web.view import View

section = Section(Link("/admin", Message("Admin"), "admin"))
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
        if listed := registry.locate(entry)[1]:
            already = view.say("This site is already on the list.")
            return view.redirect(f"/sites/{listed.id}/manage", already)
        site_id, _ = registry.save(entry)
    return view.redirect(f"/sites/{site_id}", view.say("Added."))


@section.post("/admin/import", role="admin")
def import_list(view: View, file: Annotated[UploadFile | None, File()] = None) -> Response:
    return _imported(view, given_file(view, file))


@section.post("/admin/starter", role="admin")
def import_starter_list(view: View) -> Response:
    return _imported(view, Part(STARTER_LIST.name, STARTER_LIST.read_bytes()))


def _imported(view: View, file: Part) -> Response:
    return view.render("admin/sites.html", report=asdict(import_sites(view.store, file)))


@section.get("/sites/{site_id}/manage", role="reviewer")
def manage(view: View, site_id: keys.Id) -> Response:
    with one_site(view, site_id) as site:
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
) -> Response:
    with view.store.writing() as connection:
        site, registry = known_site(connection, site_id), Registry(view.store, connection)
        if clean_url(url) != site.url:
            registry.move(site, url)
        registry.edit(site_id, Entry(url, name, sector, organisation, policy_url.strip()))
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
    chosen = (t.sites.c.archived_at.is_(None), in_sector(view.settings, sector))
    with view.store.reading() as connection:
        view.app_state.checks.ask_for(connection.scalars(select(t.sites.c.id).where(*chosen)).all())
    return view.redirect("/admin/passes")
