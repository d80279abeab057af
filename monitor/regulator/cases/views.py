"""Cases, as every interface shows them."""

from typing import Any

from sqlalchemy import Connection, func, select

from classifier.catalogue import gravity
from db import tables as t
from documents.messages import Message
from monitor.history.case_log import ACTIVE
from monitor.history.gaps import ITEMS, in_doubt, outcome_of, standings
from monitor.regulator.cases.actions import find_case

STATUSES = {
    "open": Message("Open", context="case"),
    "overdue": Message("Overdue"),
    "fixed": Message("Fixed"),
    "closed": Message("Closed"),
}
OUTCOMES = {
    "fixed": Message("Fixed"),
    "remains": Message("Remains"),
    "unread": Message("The site could not be read"),
}
NOTE_KINDS = {
    "note": Message("Note"),
    "owner": Message("New owner"),
    "reference": Message("New reference"),
    "deadline": Message("New deadline"),
    "open": Message("Opened"),
    "overdue": Message("Rechecked: overdue"),
    "fixed": Message("Rechecked: fixed"),
    "closed": Message("Closed", context="in the log of a case"),
}


def list_cases(connection: Connection, status: str | None = None) -> list[dict[str, Any]]:
    """Those under way first, by deadline."""
    gaps = select(func.count()).where(t.case_gaps.c.case_id == t.cases.c.id).scalar_subquery()
    query = select(t.cases, gaps.label("gaps")).filter_by(**({"status": status} if status else {}))
    ordered = query.order_by(t.cases.c.status.not_in(ACTIVE), t.cases.c.deadline, t.cases.c.id)
    return [row._asdict() for row in connection.execute(ordered)]


def case_view(connection: Connection, case_id: int, language: str = "en") -> dict[str, Any]:
    """A gap's `outcome` is that of the recheck, and `now` is how the latest check leaves it."""
    case = find_case(connection, case_id)
    gaps = connection.execute(select(t.case_gaps).filter_by(case_id=case_id)).all()
    sites = {s.id: s for s in standings(connection, t.sites.c.id.in_({g.site_id for g in gaps}))}
    notes = select(*t.case_notes.c["at", "author", "kind", "text"]).filter_by(case_id=case_id)
    return case._asdict() | {
        "gaps": [
            gap._asdict()
            | {
                "site": sites[gap.site_id].name,
                "url": sites[gap.site_id].url,
                "title": ITEMS[gap.key].title(language),
                "citation": ITEMS[gap.key].citation(language),
                "now": outcome_of(sites[gap.site_id], gap.key),
                "in_doubt": in_doubt(sites[gap.site_id], gap.key),
            }
            for gap in sorted(gaps, key=lambda gap: (gap.site_id, gravity(gap.key)))
        ],
        "notes": [note._asdict() for note in connection.execute(notes.order_by(t.case_notes.c.id))],
    }
