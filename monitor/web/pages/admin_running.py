"""Passes and failing sites."""

from sqlalchemy import select

from db import tables as t
from monitor.i18n.states import explain_reason
from monitor.web.filters import Filters
from monitor.web.listing import list_sites
from monitor.web.paging import PageNumber, fetch_page
from monitor.web.section import Data, Section
from monitor.web.view import View

section = Section()


@section.page("/admin/passes", "admin/passes.html", role="admin", tables=["passes"])
def passes(view: View, page: PageNumber = 1) -> Data:
    """Newest first. One with no `finished_at` is running, unless it was `cut_short`."""
    with view.store.reading() as connection:
        query = select(t.passes).order_by(t.passes.c.id.desc())
        rows, paging = fetch_page(view, connection, query, page)
    checks = view.app_state.checks
    asked_for = {"checking": len(checks.pending), "fault": checks.fault or None}
    named = {reason for row in rows for reason in (*row.retries, *row.failures)}
    reasons = {reason: explain_reason(reason, "", view.language) for reason in sorted(named)}
    listed = [row._asdict() for row in rows]
    return {"passes": listed, "reasons": reasons, "paging": paging} | asked_for


@section.page("/admin/failures", "admin/failures.html", role="admin", tables=["sites"])
def failures(view: View, page: PageNumber = 1) -> Data:
    """Sites whose last check failed, those that have failed longest first."""
    asked = {"state": "failing", "sort": "longest", "page": page}
    return list_sites(view, Filters.model_validate(asked))
