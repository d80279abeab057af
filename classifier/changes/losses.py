"""What an edit took away, other than a finding: each loss under its regression key."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from classifier.catalogue import CONCERNS, WEAKER_PROMISE
from classifier.changes.edit import Edit
from classifier.changes.reach import trends
from classifier.changes.signs import concerns_gained
from classifier.findings import Comparison, Rewrite
from classifier.vagueness import turned_vague

# Log-odds, chosen from the table that the training step `signs` prints.
ALERT, DOUBT = 0.0, -2.5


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
        Loss(key, rewrite.old, next(iter(rewrite.new), ""), rewrite.worse)
        for rewrite in comparison.rewrites
        if rewrite.worse >= DOUBT
        for key in _keys(rewrite, edit, rewrite.old in explained)
    ]
    clauses = edit.old.assessment.data_clauses, edit.new.assessment.data_clauses
    vaguer = ((was.text, now.text) for was, now in turned_vague(*clauses))
    found += [Loss("vagueness", *texts, ALERT) for texts in vaguer if edit.rewords(*texts)]
    found += _other_new_concerns(edit, list(found))
    return sorted(found, key=lambda loss: -loss.odds)


def _keys(rewrite: Rewrite, edit: Edit, is_explained: bool) -> list[str]:
    ways = rewrite.ways if rewrite.new else ()
    farther = [way for way, to in trends(edit, rewrite.old, rewrite.new[:1]).items() if to > 0]
    keys = list(dict.fromkeys([*concerns_gained(edit, rewrite), *ways, *farther]))
    return keys if keys or is_explained else [WEAKER_PROMISE]


def _other_new_concerns(edit: Edit, found: list[Loss]) -> Iterator[Loss]:
    """Those that the edit model took for a rewording. A person who found one outranks it."""
    old, new = edit.old.assessment, edit.new.assessment
    for key in filter((new.present - old.present).__contains__, CONCERNS):
        odds = ALERT if new.findings[key].reviewed else DOUBT
        if not any(loss.key == key and loss.odds >= odds for loss in found):
            quotes = filter(edit.brings, new.findings[key].evidence)
            yield from (Loss(key, "", quote, odds) for quote in quotes)
