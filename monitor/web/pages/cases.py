"""Cases. They hold a regulator's own notes, so viewers do not see them."""

from typing import Annotated, Literal

from fastapi import Form, HTTPException, Query, Response

from classifier.catalogue import gravity
from db import tables as t
from documents.errors import InputError
from documents.messages import Language
from monitor.history.gap_records import load_gaps
from monitor.history.gaps import ITEMS
from monitor.history.side_documents import with_their_documents
from monitor.i18n.typed_dates import day_of
from monitor.regulator.cases import actions, opening
from monitor.regulator.cases.letter import doubts_in, draft_letter, gaps_to_raise
from monitor.regulator.cases.progress import PROGRESS
from monitor.regulator.cases.sweeps import list_sweeps
from monitor.regulator.cases.views import (
    NOTE_KINDS,
    OUTCOMES,
    STATUSES,
    case_view,
    list_cases,
)
from monitor.regulator.subjects import matching_organisations
from monitor.rendering.printouts.formats import MEDIA_TYPES, typeset
from monitor.web.answers import download
from monitor.web.case_forms import DetailsForm, Field, FormatQuery, OpeningForm
from monitor.web.downloads import download_slot
from monitor.web.listing import cases_shown
from monitor.web.paging import PAGE_SIZE, PageNumber, page_of
from monitor.web.section import Data, Section
from monitor.web.templating import TEMPLATES
from monitor.web.view import View

section = Section()
Seen = Annotated[int | None, Form(description="The case's revision when the form was shown.")]


_WORDS = {"statuses": STATUSES, "progress": PROGRESS, "outcomes": OUTCOMES, "notes": NOTE_KINDS}
TEMPLATES.globals |= {"case_words": _WORDS, "cases_shown": cases_shown}


@section.page("/cases", "cases/list.html", role="reviewer", tables=["cases"])
def cases(
    view: View,
    status: Literal["open", "overdue", "fixed", "closed"] | None = None,
    q: Annotated[str, Query(max_length=200, description="Part of a name or a reference.")] = "",
    page: PageNumber = 1,
) -> Data:
    """The cases, those under way first, and the sweeps."""
    with view.store.reading() as connection:
        shown, paging = page_of(view, list_cases(connection, status, q), page)
        begun = list_sweeps(connection)
    return {"cases": shown, "paging": paging, "status": status, "q": q, "sweeps": begun}


@section.page("/cases/new", "cases/new.html", role="reviewer")
def new_case(view: View, subject: str) -> Data:
    """The gaps that a case could follow up. If part of a name fits several, `choices` has them."""
    with view.store.reading() as connection:
        found = matching_organisations(connection, subject)
        if len(found) != 1:
            choices = [{"name": name, "url": own[0].url} for name, own in found[:PAGE_SIZE]]
            return {"subject": subject, "organisation": None, "choices": choices}
        name, members = found[0]
        sites = load_gaps(connection, with_their_documents([site.id for site in members]))
        followed = opening.followed_gaps(connection, t.case_gaps.c.site_id.in_(sites))
    own = opening.wanted_gaps(sites.values(), ITEMS)
    free = opening.not_followed(own, followed)
    usual = {key for site, keys in free for key in keys if key in site.usual_keys}
    gaps = [
        {"key": key, "title": ITEMS[key].title(view.language), "usual": key in usual}
        for key in sorted(set(opening.keys_of(free)), key=gravity)
    ]
    urls = [site.url for site in members]
    described = {"subject": urls[0], "organisation": name, "sites": urls}
    return described | {"gaps": gaps, "under_way": opening.cases_following(own, followed)}


@section.post("/cases", role="reviewer")
def open_case(view: View, subject: Field, form: OpeningForm) -> Response:
    try:
        number = opening.open_case(view.store, subject, form.details, view.user_name, form.gaps)
    except opening.AlreadyFollowedError as error:
        notice = view.say("These gaps are followed up here.")
        return view.redirect(f"/cases/{error.case_id}", notice)
    return _back(view, number)


@section.page("/cases/{number}", "cases/case.html", role="reviewer", tables=["gaps", "notes"])
def case(view: View, number: int) -> Data:
    """One case, with its gaps and notes."""
    try:
        found = case_view(view.store, number, view.language)
    except InputError:
        raise HTTPException(404) from None
    doubts = list(dict.fromkeys(gap["title"] for gap in doubts_in(found)))
    letter = {"has_letter": bool(gaps_to_raise(found)), "in_doubt": doubts}
    return found | letter | {"deadline_day": day_of(found["deadline"])}


@section.post("/cases/{number}", role="reviewer")
def edit(view: View, number: int, details: DetailsForm, revision: Seen = None) -> Response:
    actions.change_case(view.store, number, details, view.user_name, revision)
    return _back(view, number)


@section.post("/cases/{number}/notes", role="reviewer")
def note(view: View, number: int, text: Field) -> Response:
    actions.add_note(view.store, number, view.user_name, text)
    return _back(view, number)


@section.post("/cases/{number}/close", role="reviewer")
def close(view: View, number: int, reason: Field = "", revision: Seen = None) -> Response:
    actions.close_case(view.store, number, view.user_name, reason, revision)
    return _back(view, number)


@section.get("/cases/{number}/letter", role="reviewer")
def letter(
    view: View, number: int, language: Language = "ar", file_format: FormatQuery = "docx"
) -> Response:
    with download_slot(view) as (store, _):
        content = typeset(
            draft_letter(store, number, language), file_format, store.settings.crawl.browser_sandbox
        )
    return download(f"case-{number}-{language}.{file_format}", content, MEDIA_TYPES[file_format])


def _back(view: View, number: int) -> Response:
    return view.redirect(f"/cases/{number}", view.say("Saved.", context="case"))
