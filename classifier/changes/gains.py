"""Changes for the better, other than a finding gained."""

import math
from collections.abc import Iterator

from classifier.catalogue import CONCERNS
from classifier.changes.edit import Edit
from classifier.changes.losses import DOUBT
from classifier.findings import Assessment, Change, Comparison
from classifier.vagueness import turned_vague
from classifier.verdicts.judged import NEGLIGIBLE

_KEYS = {
    "retention": "retention_longer",
    "sharing": "sharing_widened",
    "transfer": "transfer_started",
}
# How far each stance lets data go. A retention period is measured in days.
_REACH = {"never": 0, "limited": 1, "shares": 1, "advertisers": 2, "sells": 3}
_REACHES: dict[str, float] = _REACH | {"no": 0, "yes": 2, "indefinite": math.inf, "no_sale": 0}
_CLEARLY_LESS = 0.95


def gains(edit: Edit, comparison: Comparison) -> list[Change]:
    old, new = edit.old.assessment, edit.new.assessment
    found = [*_concerns_gone(edit), *_narrower(edit, comparison)]
    for now, was in turned_vague(new.data_clauses, old.data_clauses):
        found.append(Change("vagueness", "improvement", (was.text,), (now.text,)))
    return list({change.key: change for change in found}.values())


def _concerns_gone(edit: Edit) -> Iterator[Change]:
    for key in CONCERNS:
        was, now = edit.old.assessment.findings[key], edit.new.assessment.findings[key]
        is_gone = not now.reviewed and now.confidence >= 1 - NEGLIGIBLE and not now.present
        if was.present and is_gone and not any(map(edit.keeps, was.evidence)):
            yield Change(key, "improvement", was.evidence)


def _narrower(edit: Edit, comparison: Comparison) -> Iterator[Change]:
    for rewrite in comparison.rewrites:
        for kind, key in (
            _KEYS.items() if rewrite.worse < DOUBT and not rewrite.is_insertion else ()
        ):
            was = _reach(edit.old.assessment, kind, rewrite.old)
            if 0 <= _reach(edit.new.assessment, kind, *rewrite.new) < was * _CLEARLY_LESS:
                yield Change(key, "improvement", (rewrite.old,), rewrite.new[:1])


def _reach(assessment: Assessment, kind: str, *quotes: str) -> float:
    values = [fact.value for fact in assessment.facts if fact.kind == kind and fact.quote in quotes]
    return max((_REACHES[v] if v in _REACHES else float(v) for v in values), default=-1)
