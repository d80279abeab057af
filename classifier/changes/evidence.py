"""Following one finding's evidence from version to version.

The model's verdict on each version is not enough. It can miss a clause that was only reworded,
and a look-alike can keep a finding present when the real clause has gone.
"""

import math
from typing import NamedTuple

from classifier.changes.edit import Edit
from classifier.findings import Assessment, Change, Comparison, Rewrite, log_odds
from classifier.verdicts.judged import QUOTES, STATED, SURE

WEAKENED = 3  # times as much evidence lost as is left
_UNMISTAKABLE = 0.99  # a sentence this likely to state a key is no look-alike
_CONVINCING = 0.9
# These are log-odds.
_WOBBLE = 1.5  # what losing a few idle words can do to a score
_SURELY_DROPPED = 2.0
_SAY_OF_THE_VERDICT = 0.5  # beside the edit model's, on whether a rewording dropped a finding


class Clause(NamedTuple):
    text: str
    chance: float


class Trail:
    """One key's standing evidence, and what it has lost."""

    def __init__(self, key: str, first: Assessment) -> None:
        self.key = key
        self.standing = self._evidence(first)
        self.lost: list[Clause] = []
        self.gone: list[Clause] = []  # in the latest step
        self.open = False

    def follow(self, edit: Edit, comparison: Comparison, is_void: bool = False) -> Change | None:
        """`is_void` says that the key's clauses count for nothing now, even if they are kept."""
        old, new = edit.old.assessment, edit.new.assessment
        finding, had, found = new.findings[self.key], self.standing, self._evidence(new)
        gained = [clause for clause in found if edit.brings(clause.text)]
        fates = {c: None if is_void else self._successor(c, edit, comparison) for c in had}
        carried = [after for after in fates.values() if after]
        self.gone = [clause for clause, after in fates.items() if not after]
        self.standing = found if finding.reviewed else _best_of_each(carried + found)
        if self.open:
            return self._restored(gained, old, new)
        if finding.present and not had:
            return Change(self.key, "improvement", (), _quotes(gained)) if gained else None
        self.lost = [clause for clause in self.lost if not edit.keeps(clause.text)] + self.gone
        if self._made_good(gained):
            self.lost = []
        if self.gone and not (finding.reviewed and finding.present) and self._is_loss():
            return self._regression(new, comparison)
        if self.standing and old.findings[self.key].present and not finding.present:
            return Change(self.key, "reworded", _quotes(had), self.quotes)
        return None

    @property
    def quotes(self) -> tuple[str, ...]:
        return _quotes(self.standing)

    def _successor(self, clause: Clause, edit: Edit, comparison: Comparison) -> Clause | None:
        if edit.keeps(clause.text):
            return clause
        rewrite, new = comparison.of(clause.text), edit.new.assessment
        if not rewrite or not rewrite.new or self._dropped(rewrite, new) > 0:
            return None
        return Clause(max(rewrite.new, key=lambda text: new.odds(text, self.key)), clause.chance)

    def _dropped(self, rewrite: Rewrite | None, new: Assessment) -> float:
        """The log-odds that the finding went with the sentence."""
        if not rewrite or not rewrite.new:
            return math.inf
        stated = max(new.odds(text, self.key) for text in rewrite.new)
        return -math.inf if stated >= 0 else rewrite.drops_a_finding - _SAY_OF_THE_VERDICT * stated

    def _is_loss(self) -> bool:
        if not self.standing:
            return True
        outweighed = _weight(self.lost) > WEAKENED * _weight(self.standing)
        return outweighed and _best(self.standing) < _UNMISTAKABLE

    def _regression(self, new: Assessment, comparison: Comparison) -> Change:
        self.open, present = True, new.findings[self.key].present
        self.standing = self.standing if present else []
        rewrites = [comparison.of(clause.text) for clause in _ranked(self.gone)]
        after = [rewrite.new[0] for rewrite in rewrites if rewrite and rewrite.new]
        return Change(
            self.key,
            "weakened" if present else "regression",
            tuple(dict.fromkeys([*_quotes(self.gone), *_quotes(self.lost)]))[:QUOTES],
            tuple(dict.fromkeys([*after, *new.findings[self.key].evidence]))[:QUOTES],
            sure=any(self._is_surely_gone(one, new, comparison) for one in self.gone),
        )

    def _is_surely_gone(self, clause: Clause, new: Assessment, comparison: Comparison) -> bool:
        """A doubtful clause may never have stated the key, least of all if another still does."""
        finding = new.findings[self.key]
        was_there = clause.chance >= (_UNMISTAKABLE if finding.present else SURE)
        is_dropped = self._dropped(comparison.of(clause.text), new) >= _SURELY_DROPPED
        return finding.reviewed or (was_there and is_dropped)

    def _made_good(self, gained: list[Clause]) -> bool:
        as_good = log_odds(_best(self.lost)) - log_odds(_best(gained)) <= _WOBBLE
        return bool(gained) and (as_good or _best(gained) >= _CONVINCING)

    def _restored(self, gained: list[Clause], old: Assessment, new: Assessment) -> Change | None:
        before, after = old.findings[self.key], new.findings[self.key]
        if not after.present or not (gained or after.reviewed):
            return None
        if before.present and not (self._made_good(gained) or after.reviewed):
            return None
        self.open, self.lost = False, []
        return Change(self.key, "restored", (), _quotes(gained) or after.evidence)

    def _evidence(self, assessment: Assessment) -> list[Clause]:
        finding = assessment.findings[self.key]
        if not finding.present:
            return []
        chances = assessment.chances(self.key)
        stating = {text: chance for text, chance in chances.items() if chance >= STATED}
        if finding.reviewed or not stating:
            stating |= dict.fromkeys(finding.evidence, 1.0 if finding.reviewed else STATED)
        return [Clause(*pair) for pair in stating.items()]


def _weight(clauses: list[Clause]) -> float:
    """One plain statement outweighs several doubtful ones."""
    return sum(log_odds(clause.chance) ** 2 for clause in clauses)


def _best(clauses: list[Clause]) -> float:
    return max((clause.chance for clause in clauses), default=0)


def _ranked(clauses: list[Clause]) -> list[Clause]:
    return sorted(clauses, key=lambda clause: -clause.chance)


def _best_of_each(clauses: list[Clause]) -> list[Clause]:
    return [Clause(*pair) for pair in dict(sorted(clauses, key=lambda c: c.chance)).items()]


def _quotes(clauses: list[Clause]) -> tuple[str, ...]:
    return tuple(clause.text for clause in _ranked(clauses)[:QUOTES])
