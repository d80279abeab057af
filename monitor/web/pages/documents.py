"""A site's privacy documents, and the choice of its main one."""

from typing import Annotated

from fastapi import Form, Response

from documents.errors import InputError
from documents.kinds import title_of_kind
from monitor.history.side_documents import documents_of, is_of_site, standing_of
from monitor.history.texts import assessed_keys
from monitor.history.translations import notes_on_editions
from monitor.history.views import concerns_and_markers
from monitor.pipeline.main_document import choose_main, take_choice_back, was_chosen
from monitor.web import keys
from monitor.web.change_log import describe_notes
from monitor.web.one_site import known_site, one_site
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()


@section.page("/sites/{site_id}/documents", "site/documents.html", tables=["editions"])
def site_documents(view: View, site_id: keys.Id) -> Data:
    """The main one is first. Each one's `id` stands for a site's in the other routes of a site."""
    with one_site(view, site_id) as site:
        connection, owner = site.connection, site.row.side_of or site_id
        assessed = assessed_keys(connection)
        documents = [
            standing_of(view.settings, row, view.language)
            | concerns_and_markers(row.present, assessed)
            | {"title": title_of_kind(row.document_kind, row.language).say(view.language)}
            for row in documents_of(connection, owner)
        ]
        notes = describe_notes(notes_on_editions(connection, is_of_site(owner)), view.language)
        chosen = was_chosen(connection, owner)
    return site.data | {"documents": documents, "editions": notes, "chosen": chosen}


@section.post("/sites/{site_id}/main", role="reviewer")
def choose(view: View, site_id: keys.Id, url: Annotated[str, Form()] = "") -> Response:
    """With no address, the choice is taken back. A stale tab's ids would name other documents."""
    with view.store.reading() as connection:
        known_site(connection, site_id)
        named = [row.id for row in documents_of(connection, site_id) if row.policy_url == url]
    if not url:
        take_choice_back(view.store, site_id)
    elif named:
        choose_main(view.store, site_id, named[0])
    else:
        raise InputError(view.say("The site no longer has that document."))
    return view.redirect(f"/sites/{site_id}/documents", view.say("Saved."))
