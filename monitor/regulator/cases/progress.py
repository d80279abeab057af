"""How a sweep went: its cases that are fixed or overdue, and the time to fix, by sector."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import median
from typing import Any

from sqlalchemy import func, select

from db import tables as t
from documents.messages import Message
from monitor.history.case_log import ACTIVE, CaseGap, load_case_gaps
from monitor.regulator.cases.sweeps import find_sweep, in_sweep
from monitor.regulator.cases.views import STATUSES, list_cases
from monitor.settings.sectors import ALL
from monitor.store import Store

# `fixed_early`: no gap was left when the sites were last read, and the recheck is still to come.
PROGRESS = {
    "fixed": STATUSES["fixed"],
    "fixed_early": Message("Fixed, recheck to come"),
    **{status: STATUSES[status] for status in ("overdue", "open", "closed")},
}
Values = dict[str, Any]


def sweep_view(store: Store, sweep_id: int) -> Values:
    """A case counts in each sector that its sites are in, and once in `all`."""
    ended = select(t.case_notes.c.case_id, func.max(t.case_notes.c.at)).join(t.cases)
    ended = ended.where(in_sweep(sweep_id), t.cases.c.status == "fixed")
    ended = ended.where(t.case_notes.c.kind == "fixed").group_by(t.case_notes.c.case_id)
    with store.reading() as connection:
        sweep = find_sweep(connection, sweep_id)
        gaps = load_case_gaps(connection, in_sweep(sweep_id))
        judged_at: dict[int, datetime] = dict(connection.execute(ended).all())
        cases = [
            case | _progress(case, gaps[case["id"]], judged_at.get(case["id"], store.clock.now()))
            for case in list_cases(connection, sweep=sweep_id)
        ]
    by_sector = defaultdict(list)
    for case in cases:
        for sector in case["sectors"]:
            by_sector[sector].append(case)
    groups = [*sorted(by_sector.items()), (ALL, cases)]
    return sweep._asdict() | {"sectors": [_totals(*group) for group in groups], "cases": cases}


def _progress(case: Values, gaps: Sequence[CaseGap], by: datetime) -> Values:
    progress = case["status"]
    if progress in ACTIVE and {gap.now for gap in gaps} - {"withdrawn"} == {"fixed"}:
        progress = "fixed_early"
    moments = [gap.site.fixed_at(gap.key, by) for gap in gaps if gap.now != "withdrawn"]
    days = None
    if progress in ("fixed", "fixed_early") and any(moments):
        days = round(max((max(filter(None, moments)) - case["opened_at"]) / timedelta(1), 0.0), 3)
    return {
        "progress": progress,
        "gaps_left": sum(gap.now == "remains" for gap in gaps),
        "days_to_fix": days,
        "sectors": sorted({gap.site.site.sector for gap in gaps}),
    }


def _totals(sector: str, cases: Sequence[Values]) -> Values:
    counts = Counter(case["progress"] for case in cases)
    days = [case["days_to_fix"] for case in cases if case["days_to_fix"] is not None]
    return (
        {"sector": sector, "cases": len(cases)}
        | {key: counts[key] for key in PROGRESS}
        | {"median_days_to_fix": median(days) if days else None}
    )
