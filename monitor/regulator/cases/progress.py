"""How a sweep went: its cases that are fixed or overdue, and the time to fix, by sector."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from statistics import median
from typing import Any

from sqlalchemy import Connection, func, select

from db import tables as t
from documents.messages import Message
from monitor.history.case_log import ACTIVE, load_following
from monitor.history.gap_records import load_gaps
from monitor.history.gaps import Outcome, SiteGaps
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
Outcomes = list[tuple[SiteGaps, dict[str, Outcome]]]  # of one case's gaps, site by site


def sweep_view(store: Store, sweep_id: int, known: Mapping[int, SiteGaps] | None = None) -> Values:
    """A case counts in each sector that its sites are in, and once in `all`.

    `known` has the sites' gaps, if they are at hand.
    """
    ended = select(t.case_notes.c.case_id, func.max(t.case_notes.c.at)).join(t.cases)
    ended = ended.where(in_sweep(sweep_id), t.cases.c.status == "fixed")
    ended = ended.where(t.case_notes.c.kind == "fixed").group_by(t.case_notes.c.case_id)
    with store.reading() as connection:
        sweep = find_sweep(connection, sweep_id)
        gaps = _outcomes(connection, sweep_id, known or {})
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


def _outcomes(
    connection: Connection, sweep_id: int, known: Mapping[int, SiteGaps]
) -> dict[int, Outcomes]:
    following = list(load_following(connection, in_sweep(sweep_id)))
    if any(each.site_id not in known for each in following):
        own = select(t.case_gaps.c.site_id).join(t.cases).where(in_sweep(sweep_id))
        known = load_gaps(connection, t.sites.c.id.in_(own))
    by_case = defaultdict(list)
    for each in following:
        by_case[each.case_id].append((site := known[each.site_id], each.outcomes(site)))
    return by_case


def _progress(case: Values, sites: Outcomes, by: datetime) -> Values:
    progress, outcomes = case["status"], [now for _, own in sites for now in own.values()]
    if progress in ACTIVE and set(outcomes) - {"withdrawn"} == {"fixed"}:
        progress = "fixed_early"
    is_fixed = progress in ("fixed", "fixed_early")
    return {
        "progress": progress,
        "gaps_left": outcomes.count("remains"),
        "days_to_fix": _days_to_fix(sites, case["opened_at"], by) if is_fixed else None,
        "sectors": sorted({site.site.sector for site, _ in sites}),
    }


def _days_to_fix(sites: Outcomes, opened_at: datetime, by: datetime) -> float | None:
    real = ((site, [key for key in own if own[key] != "withdrawn"]) for site, own in sites)
    last = max(filter(None, (site.fixed_at(keys, by) for site, keys in real)), default=None)
    return round(max((last - opened_at) / timedelta(1), 0.0), 3) if last else None


def _totals(sector: str, cases: Sequence[Values]) -> Values:
    counts = Counter(case["progress"] for case in cases)
    days = [case["days_to_fix"] for case in cases if case["days_to_fix"] is not None]
    return (
        {"sector": sector, "cases": len(cases)}
        | {key: counts[key] for key in PROGRESS}
        | {"median_days_to_fix": median(days) if days else None}
    )
