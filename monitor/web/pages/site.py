"""One site: its findings, its policy, its history, and any two of its versions."""

from datetime import datetime
from itertools import groupby
from typing import Annotated, Any

from fastapi import HTTPException, Query, Response
from sqlalchemy import Row, select

from db import tables as t
from monitor.history.comparison import compare
from monitor.history.parts import load_parts
from monitor.history.records import load_checks
from monitor.history.views import site_changes
from monitor.i18n.states import explain_reason, explain_trail
from monitor.pipeline.single_file import describe_assessment
from monitor.rendering.charts import Lines, Series
from monitor.trends.periods import end_of_day
from monitor.web import keys
from monitor.web.answers import download
from monitor.web.change_log import describe_change
from monitor.web.findings import finding_tables, quotes_by_key
from monitor.web.labels import STANDING_KEYS
from monitor.web.marking import marked_blocks
from monitor.web.one_site import OneSite, one_site
from monitor.web.review_log import select_reviews
from monitor.web.section import Data, Section
from monitor.web.templating import number
from monitor.web.view import View

section = Section()
Version = Annotated[keys.Number | None, Query(description="Default: the latest.")]
OnDay = Annotated[keys.Day | None, Query(description="The version in force at this day's end.")]
_COPIES_SHOWN = 12


@section.page(
    "/sites/{site_id}",
    "site/findings.html",
    tables=["findings", "concerns", "markers", "data_clauses", "facts"],
)
def site_findings(view: View, site_id: keys.Id, version: Version = None) -> Data:
    """A version's findings, concerns and markers as reviewed, open regressions, and copies."""
    with one_site(view, site_id) as site:
        stored, changes = site.version(version), site_changes(site.connection, site_id)
    assessment = describe_assessment(
        view.settings, stored.effective if stored else None, view.language
    )
    shown = stored.row.number if stored else 0
    unsettled = [change for change in changes if _is_unsettled(change)]
    unsettled.sort(key=lambda change: change.status != "open")  # what is confirmed leads
    weakened = {c.key for c in unsettled if c.kind == "weakened" and c.version <= shown}
    copies = view.app_state.policy_index.copies_of(view.cached, site_id)
    return site.data | {
        "version": site.described(stored),
        "standing": _standing(view, site_id, view.now),
        "model": assessment["model"],
        **finding_tables(assessment, stored.by_model if stored else None, weakened),
        "facts": assessment["facts"],
        "data_clauses": assessment["data_clauses"],
        "regressions": [describe_change(change, view.language) for change in unsettled],
        "copies": [{"id": n, "name": view.cached.sites[n].name} for n in copies[:_COPIES_SHOWN]],
        "copy_count": len(copies),
    }


@section.page("/sites/{site_id}/policy", "site/policy.html")
def site_policy(view: View, site_id: keys.Id, version: Version = None, on: OnDay = None) -> Data:
    """A version's text, as blocks of runs. Each run lists the findings that quote it."""
    with one_site(view, site_id) as site:
        stored = site.version(version, on)
    moment = min(end_of_day(on), view.now) if on and not version else None
    quotes = quotes_by_key(stored.effective) if stored and stored.effective else {}
    return site.data | {
        "on": on,
        "standing": moment and _standing(view, site_id, moment),
        "version": site.described(stored),
        "text": stored.document.text if stored else "",
        "blocks": marked_blocks(stored.document, quotes) if stored else [],
    }


def _is_unsettled(change: Row[Any]) -> bool:
    return change.status in ("open", "suspected", "doubtful") and not change.restored_at


def _standing(view: View, site_id: int, moment: datetime) -> str | None:
    """The last version seen by a moment may have been gone by then, or long unread."""
    if site_id not in view.cached.sites:
        return None  # a side document counts in no trend
    place = list(view.cached.sites).index(site_id)
    return STANDING_KEYS[int(view.cached.seen().at(moment).standing[place])]


def _score_lines(view: View, data: Data) -> Lines:
    title, versions = view.say("Score of each version"), data["versions"]
    series = Series(data["site"]["name"], [version["score"] for version in versions])
    counts = view.say(", ").join(number(version["concern_count"]) for version in versions)
    note = view.say("Concerns in each version, from the first: {counts}", counts=counts)
    return Lines(title, [view.day(each["first_seen"]) for each in versions], [series], note=note)


@section.page(
    "/sites/{site_id}/history",
    "site/history.html",
    tables=["versions", "changes", "checks", "reviews", "trail"],
    charts={"score": _score_lines},
)
def site_history(view: View, site_id: keys.Id) -> Data:
    """Versions, changes, runs of checks that ended alike, reviews, and the last visit's trail."""
    with one_site(view, site_id) as site:
        connection, language = site.connection, view.language
        trail = connection.scalar(select(t.visits.c.trail).filter_by(site_id=site_id))
        reviews = connection.execute(select_reviews(t.reviews.c.site_id == site_id))
        return site.data | {
            "changes": [describe_change(c, language) for c in site_changes(connection, site_id)],
            "checks": _runs_of_checks(site, language),
            "reviews": [review._asdict() for review in reviews],
            "trail": explain_trail(trail or [], language),
        }


def _runs_of_checks(site: OneSite, language: str) -> list[Data]:
    checks = load_checks(site.connection, site.id, site.texts.edition.reader)
    runs = (list(run) for _, run in groupby(checks, lambda c: (c.origin, c.state, c.reason)))
    return [
        {"first": run[0].at, "last": run[-1].at, "checks": len(run), "origin": run[-1].origin}
        | {
            "state": run[-1].state,
            "reason": explain_reason(run[-1].reason, run[-1].detail, language),
        }
        for run in runs
    ]


@section.page("/sites/{site_id}/diff", "site/diff.html", tables=["changes"])
def site_diff(
    view: View, site_id: keys.Id, old: keys.Number | None = None, new: Version = None
) -> Data:
    """Two versions word by word, and what that did to the findings. Default: the last two."""
    with one_site(view, site_id) as site:
        new = new or len(site.versions)
        old = old or max(new - 1, 1)
        if len(site.versions) < 2:
            nothing: Data = {"from": None, "to": None, "changes": [], "diff": []}
            return site.data | nothing | {"backwards": False, "new_baseline": False}
        if max(old, new) > len(site.versions):
            raise HTTPException(404)
        return site.data | compare(site.texts, site_id, (old, new), view.language)


@section.get("/api/sites/{site_id}/versions/{version}/snapshot")
def snapshot(view: View, site_id: keys.Id, version: keys.Id, part: keys.Number = 1) -> Response:
    """The bytes as they were received. A policy on several pages has several parts."""
    has_pages = not view.app_state.frozen
    with one_site(view, site_id) as site:
        stored = site.version(version)
        parts = load_parts(site.connection, stored.row.snapshot) if stored and has_pages else []
    if part > len(parts):
        raise HTTPException(404)
    body = parts[part - 1].body
    # A saved page is named as text, so that opening the file does not run it either.
    ending = {b"%PDF": "pdf", b"PK\x03\x04": "docx"}.get(body[:4], "txt")
    return download(f"site-{site_id}-v{version}-{part}.{ending}", body, "application/octet-stream")
