"""Cases, as every interface shows them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, func, select

from db import tables as t
from documents.messages import Message
from monitor.history.case_log import ACTIVE, CaseGap, load_case_gaps
from monitor.history.changes import GONE
from monitor.history.gaps import ITEMS
from monitor.history.side_documents import OWNER, side_title, with_their_documents
from monitor.history.texts import Texts
from monitor.regulator.cases.actions import find_case, revision_of, sweep_of
from monitor.regulator.cases.quotes import Quotes, current_quotes, doubtful_concerns, marker_quotes
from monitor.sites.names import is_named
from monitor.store import Store

STATUSES = {
    "open": Message("Open", context="case"),
    "overdue": Message("Overdue"),
    "fixed": Message("Fixed"),
    "closed": Message("Closed"),
}
OUTCOMES = {
    "fixed": Message("Fixed"),
    "remains": Message("Remains"),
    "unread": Message("No Arabic text could be read"),
    "withdrawn": Message("Dismissed or withdrawn"),
    "unconfirmed": Message("Awaits confirmation"),
}
NOTE_KINDS = {
    "note": Message("Note"),
    "owner": Message("New owner"),
    "reference": Message("New reference"),
    "deadline": Message("New deadline"),
    "open": Message("Opened"),
    "overdue": Message("Rechecked: overdue"),
    "fixed": Message("Rechecked: fixed"),
    "withdrawn": Message("Closed: no gap stands"),
    "closed": Message("Closed", context="in the log of a case"),
}


def list_cases(
    connection: Connection, status: str | None = None, name: str = "", sweep: int | None = None
) -> list[dict[str, Any]]:
    """Those under way first, by deadline. `name` is part of an organisation's, or a reference."""
    gaps = select(func.count()).where(t.case_gaps.c.case_id == t.cases.c.id).scalar_subquery()
    query = select(t.cases, gaps.label("gaps"), t.sweep_cases.c.sweep_id.label("sweep"))
    query = query.outerjoin(t.sweep_cases)
    if status:
        query = query.where(t.cases.c.status == status)
    if sweep:
        query = query.where(t.sweep_cases.c.sweep_id == sweep)
    ordered = query.order_by(t.cases.c.status.not_in(ACTIVE), t.cases.c.deadline, t.cases.c.id)
    return [
        row._asdict()
        for row in connection.execute(ordered)
        if not name.strip() or is_named(name, row.organisation, row.reference)
    ]


def cases_of_sites(connection: Connection, site_ids: Collection[int]) -> dict[int, list[Any]]:
    """Each site's cases under way, or else its latest."""
    query = select(OWNER.label("site_id"), *t.cases.c["id", "status", "deadline"])
    query = query.select_from(t.case_gaps.join(t.cases).join(t.sites))
    rows = select(t.sites.c.id).where(with_their_documents(site_ids)).correlate(None)
    query = query.where(t.case_gaps.c.site_id.in_(rows)).distinct().order_by(t.cases.c.id)
    found = defaultdict(list)
    for case in connection.execute(query):
        found[case.site_id].append(case)
    return {
        site_id: [case for case in cases if case.status in ACTIVE] or cases[-1:]
        for site_id, cases in found.items()
    }


def case_view(store: Store, case_id: int, language: str = "en") -> dict[str, Any]:
    """A gap's `outcome` is that of the recheck, and `now` is how the site was last read."""
    notes = select(*t.case_notes.c["at", "author", "kind", "text"]).filter_by(case_id=case_id)
    with store.reading() as connection:
        case = find_case(connection, case_id)
        gaps = load_case_gaps(connection, case_id)
        texts, sites = Texts(store, connection), {gap.site.site.id: gap.site for gap in gaps}
        quotes = {site_id: current_quotes(texts, site) for site_id, site in sites.items()}
        doubts = {site_id: doubtful_concerns(texts, site) for site_id, site in sites.items()}
        return case._asdict() | {
            "revision": revision_of(connection, case_id),
            "sweep": sweep_of(connection, case_id),
            "gaps": [
                _gap(case_id, gap, quotes[gap.site.site.id], doubts[gap.site.site.id], language)
                for gap in gaps
            ],
            "markers": [
                {"site_id": site_id, "site": site.site.name, "key": key, "quotes": words}
                for site_id, site in sites.items()
                if not site.site.side_of
                for key, words in marker_quotes(texts, site).items()
            ],
            "notes": [n._asdict() for n in connection.execute(notes.order_by(t.case_notes.c.id))],
        }


def _gap(
    case_id: int, gap: CaseGap, quotes: dict[str, Quotes], doubts: set[str], language: str
) -> dict[str, Any]:
    """While it remains its quotes are today's. Afterwards they are those that it was opened on."""
    site, stored, item = gap.site.site, gap.stored, ITEMS[gap.key]
    at_opening = Quotes(stored.old_quotes, stored.new_quotes) if stored else Quotes([], [])
    return {
        "case_id": case_id,
        "site_id": site.id,
        "key": gap.key,
        "seen_at": stored.seen_at if stored else gap.site.read_at,
        "policy_url": site.policy_url,
        **quotes.get(gap.key, at_opening)._asdict(),
        "outcome": stored.outcome if stored else None,
        "site": site.name,
        "url": site.url,
        "side_of": site.side_of,
        "side_document": side_title(site, language),
        "title": item.title(language),
        "citation": item.citation(language),
        "read_at": gap.site.read_at if gap.site.spans else None,
        "without_policy": gap.site.keys == [GONE],
        "now": gap.now,
        "in_doubt": gap.site.in_doubt(gap.key) or gap.key in doubts,
        "came_later": stored is None,
    }
