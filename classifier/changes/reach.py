"""How long, how widely and how far a sentence lets data go, by the facts that it states."""

import math

from classifier.changes.edit import Edit
from classifier.findings import Assessment

_WAYS = {
    "retention": "retention_longer",
    "sharing": "sharing_widened",
    "transfer": "transfer_started",
}
# A retention period is measured in days.
_OF_STANCES = {
    **dict.fromkeys(("never", "no_sale", "no"), 0.0),
    **dict.fromkeys(("limited", "shares"), 1.0),
    **dict.fromkeys(("advertisers", "yes"), 2.0),
    "sells": 3.0,
    "indefinite": math.inf,
}
_CLEARLY_LESS = 0.95


def trends(edit: Edit, old: str, new: tuple[str, ...]) -> dict[str, int]:
    """For each way in which both sides state a fact: 1 if it reaches farther, -1 if less, or 0."""
    found = {}
    for kind, way in _WAYS.items():
        was, now = _reach(edit.old.assessment, kind, old), _reach(edit.new.assessment, kind, *new)
        if was is not None and now is not None:
            found[way] = (was < now * _CLEARLY_LESS) - (now < was * _CLEARLY_LESS)
    return found


def _reach(assessment: Assessment, kind: str, *quotes: str) -> float | None:
    values = [fact.value for fact in assessment.facts if fact.kind == kind and fact.quote in quotes]
    return max((_OF_STANCES[v] if v in _OF_STANCES else float(v) for v in values), default=None)
