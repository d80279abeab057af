"""The model's error rate against the reviewers' majority, and how far reviewers agree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from db import tables as t
from monitor.research.audits.sampling import find_audit
from monitor.settings.sectors import ALL
from monitor.trends.intervals import share_interval

Labels = dict[str, bool]  # by reviewer


class _Judged(NamedTuple):
    sector: str
    model_present: bool
    error: float  # 1 or 0, or a half where the reviewers are evenly split
    weight: float


def audit_results(connection: Connection, name: str) -> dict[str, Any]:
    audit = find_audit(connection, name)
    items = connection.execute(select(t.audit_items).filter_by(audit_id=audit.id)).all()
    labels: dict[int, Labels] = defaultdict(dict)
    given = select(t.audit_labels).join(t.audit_items).filter_by(audit_id=audit.id)
    for label in connection.execute(given):
        labels[label.item_id][label.reviewer] = label.present
    drawn = Counter(item.sector for item in items)
    done = Counter(item.sector for item in items if item.id in labels)
    judged = [
        _Judged(
            item.sector,
            item.model_present,
            _error(item.model_present, labels[item.id]),
            item.weight * drawn[item.sector] / done[item.sector],
        )
        for item in items
        if item.id in labels
    ]
    sectors = [
        _rates(sector, count, [each for each in judged if each.sector == sector])
        for sector, count in drawn.items()
    ]
    overall = _rates(ALL, len(items), judged)
    pairs = _pairs(list(labels.values()))
    rated = [pair for pair in pairs if pair["kappa"] is not None]
    kappa = fmean([p["kappa"] for p in rated], [p["items"] for p in rated]) if rated else None
    return audit._asdict() | {
        **{key: overall[key] for key in ("items", "labelled", "error_rate", "interval")},
        "kappa": kappa and round(kappa, 4),
        "sectors": [overall, *sectors],
        "pairs": pairs,
    }


def _error(model_present: bool, labels: Labels) -> float:
    against = fmean(label != model_present for label in labels.values())
    return 0.5 if against == 0.5 else float(against > 0.5)


def _rates(sector: str, items: int, judged: Sequence[_Judged]) -> dict[str, Any]:
    """Sectors count by their size. The interval uses Kish's effective number of items."""
    rate = interval = None
    if judged:
        weights = [each.weight for each in judged]
        rate = round(fmean([each.error for each in judged], weights), 4)
        interval = share_interval(rate, round(sum(weights) ** 2 / sum(w**2 for w in weights)))
    wrong = Counter(each.model_present for each in judged if each.error == 1)
    return {
        "sector": sector,
        "items": items,
        "labelled": len(judged),
        "wrongly_found": wrong[True],
        "missed": wrong[False],
        "disputed": sum(each.error == 0.5 for each in judged),
        "error_rate": rate,
        "interval": interval,
    }


def _pairs(items: Sequence[Labels]) -> list[dict[str, Any]]:
    shared: dict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for labels in items:
        for first, second in combinations(sorted(labels), 2):
            shared[first, second].append((labels[first], labels[second]))
    return [
        {"reviewers": list(names), "items": len(both)} | _agreement(both)
        for names, both in sorted(shared.items())
    ]


def _agreement(both: Sequence[tuple[bool, bool]]) -> dict[str, float | None]:
    """Cohen's κ, which has no value if both gave one and the same answer throughout."""
    observed = fmean(first == second for first, second in both)
    first, second = map(fmean, zip(*both, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    kappa = round((observed - by_chance) / (1 - by_chance), 4) if by_chance < 1 else None
    return {"agreement": round(observed, 4), "kappa": kappa}
