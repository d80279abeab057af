"""What each version of a policy did to its findings and promises."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from classifier.catalogue import CONCERNS, FINDINGS, gravity
from classifier.changes.edit import Edit, Version
from classifier.changes.evidence import Trail
from classifier.changes.gains import find_gains
from classifier.changes.losses import ALERT, Loss, find_losses
from classifier.findings import Assessment, Change, Comparison
from classifier.verdicts.judged import QUOTES, STATED
from classifier.verdicts.labels import RIGHTS, RIGHTS_CHANNEL
from documents.document import Document

Compare = Callable[[Document, Document], Comparison]
_MENDED_BY = 2.0  # log-odds; a slight doubt about new words keeps no regression open


class Step(NamedTuple):
    changes: list[Change]  # gravest first
    # Findings that the model missed in this version, whose clauses were only reworded.
    still_standing: dict[str, tuple[str, ...]]


class _Regression(NamedTuple):
    step: int
    key: str
    baseline: Version
    losses: list[Loss]


def track(history: Sequence[tuple[Document, Assessment]], compare: Compare) -> list[Step]:
    """One step for each version. The first version changes nothing."""
    if len(history) < 2:
        return [Step([], {}) for _ in history]
    versions = [Version(*version) for version in history]
    tracker = _Tracker(versions[0].assessment, compare)
    edits = (Edit(old, new) for old, new in pairwise(versions))
    return [Step([], {}), *(tracker.follow(step, edit) for step, edit in enumerate(edits, 1))]


class _Tracker:
    def __init__(self, first: Assessment, compare: Compare) -> None:
        self._compare = compare
        self._trails = {key: Trail(key, first) for key in FINDINGS}
        self._open: list[_Regression] = []

    def follow(self, step: int, edit: Edit) -> Step:
        comparison = self._compare(edit.old.document, edit.new.document)
        changes = list(self._of_findings(edit, comparison))
        lost = [self._trails[change.key] for change in changes if change.is_worse]
        explained = {clause.text for trail in lost for clause in trail.gone}
        explained.update(_overruled(edit))
        undone = [one for one in self._open if self._is_undone(one, edit)]
        mended = {loss.after for one in undone for loss in one.losses if loss.after}
        found = [
            one for one in find_losses(edit, comparison, explained) if one.before not in mended
        ]
        changes += [*self._restorations(edit, undone), *self._regressions(step, edit, found)]
        spoken_for = {change.key for change in changes} | {one.key for one in self._open}
        changes += [gain for gain in find_gains(edit, comparison) if gain.key not in spoken_for]
        if any(change.is_worse and change.key in CONCERNS for change in changes):
            changes = [change for change in changes if change.kind != "improvement"]
        missed = (t for key, t in self._trails.items() if key not in edit.new.assessment.present)
        standing = {trail.key: trail.quotes for trail in missed if trail.standing}
        return Step(sorted(changes, key=lambda change: gravity(change.key)), standing)

    def _of_findings(self, edit: Edit, comparison: Comparison) -> Iterator[Change]:
        surely_worse = {rewrite.old for rewrite in comparison.rewrites if rewrite.worse >= ALERT}
        for trail in self._trails.values():
            is_void = trail.key == RIGHTS_CHANNEL and not self._gives_a_right()
            if change := trail.follow(edit, comparison, is_void):
                is_borne_out = change.is_worse and not surely_worse.isdisjoint(change.before)
                yield replace(change, sure=True) if is_borne_out else change

    def _gives_a_right(self) -> bool:
        return any(self._trails[key].standing for key in RIGHTS)

    def _regressions(self, step: int, edit: Edit, found: list[Loss]) -> Iterator[Change]:
        for key in dict.fromkeys(loss.key for loss in found):
            own = [loss for loss in found if loss.key == key]
            own = [loss for loss in own if loss.sure] or own
            self._open.append(_Regression(step, key, edit.old, own))
            before, after = _quotes(x.before for x in own), _quotes(x.after for x in own)
            yield Change(key, "regression", before, after, sure=own[0].sure)

    def _restorations(self, edit: Edit, undone: list[_Regression]) -> Iterator[Change]:
        self._open = [one for one in self._open if one not in undone]
        for key in dict.fromkeys(one.key for one in undone):
            own = [one for one in undone if one.key == key]
            taken_back = [loss for one in own for loss in one.losses]
            back = (loss.before for loss in taken_back if edit.brings(loss.before))
            before, steps = _quotes(loss.after for loss in taken_back), [one.step for one in own]
            yield Change(key, "restored", before, _quotes(back), restores=tuple(steps))

    def _is_undone(self, regression: _Regression, edit: Edit) -> bool:
        """Whether the new version is, on this point, no worse than the one before the loss."""
        afters = [loss.after for loss in regression.losses if loss.after]
        if any(map(edit.keeps, afters)) or not (afters or edit.added):
            return False
        since = Edit(regression.baseline, edit.new)
        left = find_losses(since, self._compare(since.old.document, since.new.document))
        return not any(_is_same(was, now, edit) for was in regression.losses for now in left)


def _overruled(edit: Edit) -> Iterator[str]:
    """Clauses whose loss a person has ruled on. It must not come back under another key."""
    old, new = edit.old.assessment, edit.new.assessment
    for key in FINDINGS:
        is_reviewed = old.findings[key].reviewed or new.findings[key].reviewed
        if is_reviewed and max(new.chances(key).values(), default=0) < STATED:
            yield from (text for text, chance in old.chances(key).items() if chance >= STATED)


def _is_same(was: Loss, now: Loss, edit: Edit) -> bool:
    """Whether it is the same old words that are lost, or the same new ones put differently."""
    if now.odds < min(was.odds, ALERT) - _MENDED_BY:
        return False
    if was.before and was.before == now.before:
        return True
    return was.key == now.key and bool(was.after and now.after) and edit.brings(now.after)


def _quotes(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))[:QUOTES]
