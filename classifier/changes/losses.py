"""What an edit took away, other than a finding: each loss under its regression key."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from classifier.catalogue import CONCERNS, WEAKER_PROMISE
from classifier.changes.edit import Edit
from classifier.changes.reach import trends
from classifier.findings import Comparison, Rewrite
from classifier.vagueness import turned_vague
from classifier.verdicts.judged import STATED

# These are log-odds, chosen on edits to real policies that no model had been trained on.
ALERT, DOUBT = -1.0, -5.2
_FOR_A_NEW_CONCERN = 3.0
_IF_NARROWER = 2.0  # the facts say that data now goes less far


class Loss(NamedTuple):
    key: str
    before: str  # empty if the policy was silent
    after: str  # empty if nothing took its place
    odds: float

    @property
    def sure(self) -> bool:
        return self.odds >= ALERT


def find_losses(edit: Edit, comparison: Comparison, explained: Collection[str] = ()) -> list[Loss]:
    """Likeliest first. `explained` are old sentences whose loss has a finding's key already."""
    found = [
        loss
        for rewrite in comparison.rewrites
        for loss in _losses_in(rewrite, edit, rewrite.old in explained)
        if loss.odds >= DOUBT
    ]
    found = [loss for loss in found if not _has_a_better_name(loss, found)]
    clauses = edit.old.assessment.data_clauses, edit.new.assessment.data_clauses
    found += [Loss("vagueness", was.text, now.text, ALERT) for was, now in turned_vague(*clauses)]
    found += _other_new_concerns(edit, {loss.key for loss in found})
    return sorted(found, key=lambda loss: -loss.odds)


def _losses_in(rewrite: Rewrite, edit: Edit, is_explained: bool) -> Iterator[Loss]:
    old, after = edit.old.assessment, next(iter(rewrite.new), "")
    concerns = [
        key for key in _concerns_in(after, edit) if old.of(rewrite.old).get(key, 0) < STATED
    ]
    are_new = [key for key in concerns if key not in old.present]
    reach = trends(edit, rewrite.old, (after,))
    farther = [way for way, trend in reach.items() if trend > 0]
    is_narrower = any(reach.get(way, 0) < 0 for way in rewrite.ways) and not rewrite.is_insertion
    odds = rewrite.worse + _FOR_A_NEW_CONCERN * bool(are_new) - _IF_NARROWER * is_narrower
    keys = list(dict.fromkeys([*concerns, *(rewrite.ways if after else ()), *farther]))
    if not keys and not is_explained:
        keys = [WEAKER_PROMISE]
    return (Loss(key, rewrite.old, after, odds) for key in keys)


def _has_a_better_name(loss: Loss, others: list[Loss]) -> bool:
    named = (other for other in others if other.key != WEAKER_PROMISE and other.sure >= loss.sure)
    return loss.key == WEAKER_PROMISE and any(loss.after == other.after != "" for other in named)


def _concerns_in(text: str, edit: Edit) -> list[str]:
    new = edit.new.assessment
    return [key for key in CONCERNS if key in new.present and new.of(text).get(key, 0) >= STATED]


def _other_new_concerns(edit: Edit, reported: set[str]) -> Iterator[Loss]:
    """Those that the edit model took for a rewording. A person who found one outranks it."""
    old, new = edit.old.assessment, edit.new.assessment
    for key in CONCERNS:
        if key in new.present - old.present - reported:
            odds = ALERT if new.findings[key].reviewed else DOUBT
            quotes = filter(edit.brings, new.findings[key].evidence)
            yield from (Loss(key, "", quote, odds) for quote in quotes)
