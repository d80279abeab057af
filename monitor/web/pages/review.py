"""What waits for a reviewer, and the forms that record a decision."""

from dataclasses import asdict, replace
from datetime import datetime, time
from typing import Annotated, Literal

from fastapi import File, Form, HTTPException, Response, UploadFile
from pydantic import AwareDatetime

from classifier.catalogue import ITEMS
from db import tables as t
from documents.errors import InputError
from documents.reading import read_policy
from monitor.backfill.dating import question_date
from monitor.history.reviews import contains
from monitor.history.texts import Texts
from monitor.i18n.states import explain_reason
from monitor.pipeline.imports import Capture, Source, add_captures
from monitor.pipeline.reviewing import (
    Decision,
    Misread,
    review_finding,
    review_no_policy,
    review_regression,
)
from monitor.research.audits.labelling import CRITERIA
from monitor.runtime.clock import RIYADH
from monitor.web import keys
from monitor.web.answers import download
from monitor.web.change_log import NEWEST_FIRST, describe_change, select_changes
from monitor.web.filters import Filters
from monitor.web.listing import list_sites
from monitor.web.marking import marked_blocks
from monitor.web.one_site import known_site, one_site
from monitor.web.paging import PageNumber, fetch_page
from monitor.web.review_log import select_reviews
from monitor.web.section import Data, Section
from monitor.web.training_data import edit_lines, training_lines
from monitor.web.uploads import given_file
from monitor.web.view import View

section = Section()
Answer = Annotated[Literal["yes", "no", "withdraw"], Form()]
Typed = Annotated[str, Form()]
_FINDING = "/sites/{site_id}/versions/{version}/findings/{key}"
_SUGGESTIONS = 6


@section.page("/review", "review/regressions.html", tables=["changes"])
def regressions_to_review(view: View, page: PageNumber = 1) -> Data:
    """Regressions that nobody has decided on: the doubtful, then the open, each newest first."""
    waiting = t.changes.c.status.in_(("doubtful", "open")), t.changes.c.restored_at.is_(None)
    query = select_changes(*waiting, ~t.changes.c.reviewed).order_by(None)
    query = query.order_by(t.changes.c.status, *NEWEST_FIRST)
    with view.store.reading() as connection:
        rows, paging = fetch_page(view, connection, query, page)
    return {"changes": [describe_change(row, view.language) for row in rows], "paging": paging}


@section.page("/review/doubts", "review/doubts.html", tables=["sites"])
def findings_to_review(view: View, doubt: keys.AnyFinding = "any", page: PageNumber = 1) -> Data:
    """Sites whose latest version has a doubtful or weakened finding."""
    return list_sites(view, Filters.model_validate({"doubt": doubt, "page": page, "sort": "worst"}))


@section.page("/review/log", "review/log.html", tables=["reviews"])
def decisions(view: View, page: PageNumber = 1) -> Data:
    """Every decision, newest first, beside the model's. A null `holds` withdraws an earlier one."""
    with view.store.reading() as connection:
        rows, paging = fetch_page(view, connection, select_reviews(), page)
    return {"reviews": [row._asdict() for row in rows], "paging": paging}


@section.get("/api/review/training.tsv")
def training_data(view: View) -> Response:
    """The decisions on findings, as a labelled file for `marsad train`."""
    with view.store.reading() as connection:
        lines = "".join(training_lines(Texts(view.store, connection)))
    return download("marsad-reviews.tsv", lines, "text/tab-separated-values")


@section.get("/api/review/edits.tsv")
def judged_edits(view: View) -> Response:
    """The decisions on regressions, as a file for `marsad train --edits`."""
    with view.store.reading() as connection:
        lines = "".join(edit_lines(Texts(view.store, connection)))
    return download("marsad-edits.tsv", lines, "text/tab-separated-values")


@section.page(_FINDING, "site/finding.html", tables=["reviews"])
def one_finding(view: View, site_id: keys.Id, version: keys.Id, key: keys.ItemKey) -> Data:
    """One finding: as it counts, as the model gave it, and the decisions on it."""
    own = (t.reviews.c.site_id == site_id, t.reviews.c.subject == "finding", t.reviews.c.key == key)
    with one_site(view, site_id) as site:
        stored = site.version(version)
        reviews = [row._asdict() for row in site.connection.execute(select_reviews(*own))]
    if not (stored and stored.effective and stored.by_model and key in stored.by_model.findings):
        raise HTTPException(404)
    finding, chances = stored.effective.findings[key], stored.by_model.chances(key)
    likeliest = sorted(chances, key=lambda text: -chances[text])[:_SUGGESTIONS]
    return site.data | {
        "key": key,
        "criterion": CRITERIA.get(key, ITEMS[key].name).say(view.language),
        "version": site.described(stored),
        "finding": asdict(finding),
        "by_model": asdict(stored.by_model.findings[key]),
        "suggestions": list(dict.fromkeys([*finding.evidence, *likeliest])),
        "reviews": reviews,
        "blocks": marked_blocks(stored.document, {key: finding.evidence}),
    }


@section.post(_FINDING, role="reviewer")
def decide_finding(
    view: View,
    site_id: keys.Id,
    version: keys.Id,
    key: keys.ItemKey,
    verdict: Answer,
    quote: Annotated[list[str] | None, Form()] = None,
    note: Typed = "",
) -> Response:
    quotes = _lines(quote)
    with one_site(view, site_id) as site:
        stored = site.version(version)
    if verdict == "yes" and not (
        stored and quotes and all(contains(stored.document, q) for q in quotes)
    ):
        raise InputError(
            view.say("To mark this as found, tick or paste words from this version of the policy.")
        )
    given = quotes if verdict == "yes" else ()
    review_finding(view.store, site_id, version, key, _decision(view, verdict, note), given)
    return _recorded(view, f"/sites/{site_id}?version={version}#{key}")


@section.post("/sites/{site_id}/regressions/{key}", role="reviewer")
def decide_regression(
    view: View,
    site_id: keys.Id,
    key: keys.RegressionKey,
    at: Annotated[AwareDatetime, Form()],
    verdict: Answer,
    note: Typed = "",
    back: Typed = "",
    misread: Annotated[Misread | None, Form()] = None,
    quote: Annotated[list[str] | None, Form()] = None,
) -> Response:
    decision = _decision(view, verdict, note)
    review_regression(view.store, site_id, key, at, decision, misread, _lines(quote))
    return _recorded(view, view.own_path(back, f"/sites/{site_id}"))


@section.post("/sites/{site_id}/no-policy", role="reviewer")
def decide_no_policy(view: View, site_id: keys.Id, verdict: Answer, note: Typed = "") -> Response:
    with view.store.reading() as connection:
        known_site(connection, site_id)
    review_no_policy(view.store, site_id, _decision(view, verdict, note))
    return _recorded(view, f"/sites/{site_id}/history#reviews")


@section.post("/sites/{site_id}/copy", role="reviewer")
def supply_copy(
    view: View,
    site_id: keys.Id,
    day: Annotated[keys.Day, Form()],
    file: Annotated[UploadFile | None, File()] = None,
    text: Typed = "",
    date_is_right: Annotated[bool, Form()] = False,
) -> Response:
    with view.store.reading() as connection:
        known_site(connection, site_id)
    part = given_file(view, file, text)
    if day > view.now.astimezone(RIYADH).date():
        raise InputError(view.say("That date is in the future."))
    reading = read_policy([part])
    if reading.document is None:
        raise InputError(explain_reason(reading.reason, reading.detail, view.language))
    signed = replace(part, headers=part.headers | {"from": view.user_name})
    at = min(datetime.combine(day, time(12), RIYADH), view.now)
    if not date_is_right:
        question_date(at, reading.document, view.now)
    source = Source(view.user_name, part.url)
    add_captures(view.store, site_id, [Capture(at, "supplied", reading, (signed,))], source)
    return _recorded(view, f"/sites/{site_id}/history")


def _lines(typed: list[str] | None) -> list[str]:
    return [line for each in typed or () for line in each.splitlines() if line.strip()]


def _decision(view: View, verdict: str, note: str) -> Decision:
    holds = {"yes": True, "no": False, "withdraw": None}[verdict]
    return Decision(view.user_name, holds, note.replace("\0", "").strip())


def _recorded(view: View, path: str) -> Response:
    return view.redirect(path, view.say("Recorded."))
