"""Cases. They hold a regulator's own notes, so viewers do not see them."""

from typing import Annotated, Literal

from fastapi import Form, HTTPException, Response

from classifier.catalogue import gravity
from documents.errors import InputError
from documents.messages import Language, Message
from monitor.history.gaps import ITEMS, gap_keys, usual_keys
from monitor.i18n.typed_dates import day_of, parse_day
from monitor.regulator.cases import actions
from monitor.regulator.cases.letter import draft_letter
from monitor.regulator.cases.views import NOTE_KINDS, OUTCOMES, STATUSES, case_view, list_cases
from monitor.rendering.printouts.formats import MEDIA_TYPES, typeset
from monitor.web.answers import download
from monitor.web.paging import PageNumber, page_of
from monitor.web.section import Data, Link, Section
from monitor.web.templating import TEMPLATES
from monitor.web.view import View

section = Section(Link("/cases", Message("Cases"), "reviewer"))
Field = Annotated[str, Form()]
TEMPLATES.globals["case_words"] = {"statuses": STATUSES, "outcomes": OUTCOMES, "notes": NOTE_KINDS}


@section.page("/cases", "cases/list.html", role="reviewer", tables=["cases"])
def cases(
    view: View,
    status: Literal["open", "overdue", "fixed", "closed"] | None = None,
    page: PageNumber = 1,
) -> Data:
    """The cases, those under way first."""
    with view.store.reading() as connection:
        shown, paging = page_of(view, list_cases(connection, status), page)
    return {"cases": shown, "paging": paging, "status": status}


@section.page("/cases/new", "cases/new.html", role="reviewer")
def new_case(view: View, subject: str) -> Data:
    """The gaps that a case on this organisation, or this site's, could follow up."""
    with view.store.reading() as connection:
        name, sites = actions.organisation_of(connection, subject)
    usual = {key for site in sites for key in usual_keys(site)}
    gaps = [
        {"key": key, "title": ITEMS[key].title(view.language), "usual": key in usual}
        for key in sorted({key for site in sites for key in gap_keys(site)}, key=gravity)
    ]
    urls = [site.url for site in sites]
    return {"subject": subject, "organisation": name, "sites": urls, "gaps": gaps}


@section.post("/cases", role="reviewer")
def open_case(
    view: View,
    subject: Field,
    deadline: Field,
    owner: Field = "",
    reference: Field = "",
    gap: Annotated[list[str] | None, Form()] = None,
) -> Response:
    if not gap:
        raise InputError(view.say("Choose at least one gap."))
    details = actions.Details(owner, reference, parse_day(deadline))
    return _back(view, actions.open_case(view.store, subject, details, view.user_name, gap))


@section.page("/cases/{number}", "cases/case.html", role="reviewer", tables=["gaps", "notes"])
def case(view: View, number: int) -> Data:
    """One case, with its gaps and notes."""
    try:
        with view.store.reading() as connection:
            found = case_view(connection, number, view.language)
    except InputError:
        raise HTTPException(404) from None
    return found | {"deadline_day": day_of(found["deadline"])}


@section.post("/cases/{number}", role="reviewer")
def edit(
    view: View, number: int, deadline: Field, owner: Field = "", reference: Field = ""
) -> Response:
    details = actions.Details(owner, reference, parse_day(deadline))
    actions.change_case(view.store, number, details, view.user_name)
    return _back(view, number)


@section.post("/cases/{number}/notes", role="reviewer")
def note(view: View, number: int, text: Field) -> Response:
    actions.add_note(view.store, number, view.user_name, text)
    return _back(view, number)


@section.post("/cases/{number}/close", role="reviewer")
def close(view: View, number: int, reason: Field = "") -> Response:
    actions.close_case(view.store, number, view.user_name, reason)
    return _back(view, number)


@section.get("/cases/{number}/letter", role="reviewer")
def letter(view: View, number: int, language: Language = "ar") -> Response:
    content = typeset(draft_letter(view.store, number, language), "docx")
    return download(f"case-{number}-{language}.docx", content, MEDIA_TYPES["docx"])


def _back(view: View, number: int) -> Response:
    return view.redirect(f"/cases/{number}", view.say("Saved.", context="case"))
