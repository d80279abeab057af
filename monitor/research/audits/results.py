"""The model's error rate against the reviewers' majority, and how far reviewers agree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from db import tables as t
from documents.errors import InputError
from documents.messages import Message
from monitor.history.editions import models_in_use
from monitor.research.audits.sampling import find_audit, list_audits
from monitor.settings.sectors import ALL
from monitor.trends.intervals import share_interval

Labels = dict[str, bool]  # by reviewer


class Judged(NamedTuple):
    site_id: int
    key: str
    sector: str
    model_present: bool
    truth: float  # the reviewers' majority: 1 or 0, or a half where they are evenly split
    weight: float

    @property
    def error(self) -> float:
        return abs(self.truth - self.model_present)


def latest_audit(connection: Connection, model_id: str) -> dict[str, Any] | None:
    """The results of the last one of this model, over all findings, that is fully labelled."""
    for audit in list_audits(connection):
        is_whole = audit["labelled"] == audit["items"] and not audit["only_keys"]
        if is_whole and audit["model_id"] == model_id:
            return audit_results(connection, audit["name"])
    return None


def audit_to_correct_by(connection: Connection, name: str | None) -> dict[str, Any]:
    """The one named, or else the latest that has labels."""
    labelled = (audit for audit in list_audits(connection) if audit["labelled"])
    audit = find_audit(connection, name)._asdict() if name else next(labelled, None)
    if audit is None:
        raise InputError(Message("no audit has labels yet; draw one, and label it"))
    if models_in_use(connection) != audit["model_id"]:
        raise InputError(
            Message(
                'the audit "{name}" measured another model; draw a new one, or use a freeze',
                name=audit["name"],
            )
        )
    return audit


def judged_items(connection: Connection, audit_id: int) -> list[Judged]:
    """Those that have a label. They also stand for the rest of their sector's."""
    items, labels = _items(connection, audit_id), _labels(connection, audit_id)
    drawn = Counter(item.sector for item in items)
    done = Counter(item.sector for item in items if item.id in labels)
    return [
        Judged(
            *(item.site_id, item.key, item.sector, item.model_present),
            truth=_majority(labels[item.id]),
            weight=item.weight * drawn[item.sector] / done[item.sector],
        )
        for item in items
        if item.id in labels
    ]


def audit_results(connection: Connection, name: str) -> dict[str, Any]:
    audit = find_audit(connection, name)
    drawn = Counter(item.sector for item in _items(connection, audit.id))
    judged, labels = judged_items(connection, audit.id), _labels(connection, audit.id)
    sectors = [
        _rates(sector, count, [each for each in judged if each.sector == sector])
        for sector, count in drawn.items()
    ]
    overall = _rates(ALL, drawn.total(), judged)
    pairs = _pairs(list(labels.values()))
    rated = [pair for pair in pairs if pair["kappa"] is not None]
    kappa = fmean([p["kappa"] for p in rated], [p["items"] for p in rated]) if rated else None
    return audit._asdict() | {
        **{key: overall[key] for key in ("items", "labelled", "error_rate", "interval")},
        "kappa": kappa and round(kappa, 4),
        "sectors": [overall, *sectors],
        "pairs": pairs,
    }


def _items(connection: Connection, audit_id: int) -> Sequence[Row[Any]]:
    query = select(t.audit_items).filter_by(audit_id=audit_id).order_by("id")
    return connection.execute(query).all()


def _labels(connection: Connection, audit_id: int) -> dict[int, Labels]:
    labels: dict[int, Labels] = defaultdict(dict)
    given = select(t.audit_labels).join(t.audit_items).filter_by(audit_id=audit_id)
    for label in connection.execute(given):
        labels[label.item_id][label.reviewer] = label.present
    return labels


def _majority(labels: Labels) -> float:
    present = fmean(labels.values())
    return 0.5 if present == 0.5 else float(present > 0.5)


def _rates(sector: str, items: int, judged: Sequence[Judged]) -> dict[str, Any]:
    """Sectors count by their size. The interval uses an effective number of items."""
    rate = interval = None
    if judged:
        weights = [each.weight for each in judged]
        rate = round(fmean([each.error for each in judged], weights), 4)
        interval = share_interval(rate, _effective_items(judged, rate))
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


def _effective_items(judged: Sequence[Judged], rate: float) -> int:
    """Kish's number, or fewer where errors come together in one site's policy."""
    total = sum(each.weight for each in judged)
    by_site: dict[int, float] = defaultdict(float)
    for each in judged:
        by_site[each.site_id] += each.weight * (each.error - rate) / total
    variance = sum(residual**2 for residual in by_site.values())
    kish = total**2 / sum(each.weight**2 for each in judged)
    return max(round(min(kish, rate * (1 - rate) / variance) if variance > 1e-9 else kish), 1)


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
