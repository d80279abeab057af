"""Cases, as every interface shows them."""

from typing import Any

from sqlalchemy import Connection, func, select

from classifier.catalogue import gravity
from db import tables as t
from documents.bilingual import Bilingual
from monitor.history.case_log import ACTIVE
from monitor.history.gaps import ITEMS, in_doubt, outcome_of, standings
from monitor.regulator.cases.actions import find_case

STATUSES = {
    "open": Bilingual("Open", "مفتوحة"),
    "overdue": Bilingual("Overdue", "متأخرة"),
    "fixed": Bilingual("Fixed", "عولجت"),
    "closed": Bilingual("Closed", "مغلقة"),
}
OUTCOMES = {
    "fixed": Bilingual("Fixed", "عولجت"),
    "remains": Bilingual("Remains", "ما زالت قائمة"),
    "unread": Bilingual("The site could not be read", "تعذّرت قراءة الموقع"),
}
NOTE_KINDS = {
    "note": Bilingual("Note", "ملاحظة"),
    "owner": Bilingual("New owner", "مسؤول جديد"),
    "reference": Bilingual("New reference", "مرجع جديد"),
    "deadline": Bilingual("New deadline", "مهلة جديدة"),
    "open": Bilingual("Opened", "فُتحت المتابعة"),
    "overdue": Bilingual("Rechecked: overdue", "أعيد الفحص: متأخرة"),
    "fixed": Bilingual("Rechecked: fixed", "أعيد الفحص: عولجت"),
    "closed": Bilingual("Closed", "أُغلقت المتابعة"),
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
