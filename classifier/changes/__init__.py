"""What each version of a policy did to its findings and promises."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from classifier.catalogue import CONCERNS, FINDINGS, gravity
from classifier.changes.edit import Edit
from classifier.changes.evidence import Trail
from classifier.changes.gains import find_gains
from classifier.changes.losses import ALERT
from classifier.changes.open_losses import Compare as Compare
from classifier.changes.open_losses import OpenLosses
from classifier.changes.version import Version
from classifier.findings import Assessment, Change, Comparison
from classifier.verdicts.judged import STATED
from classifier.verdicts.labels import RIGHTS, RIGHTS_CHANNEL
from documents.document import Document


class Step(NamedTuple):
    changes: list[Change]  # gravest first
    # Findings that the model missed in this version, whose clauses were only reworded.
    still_standing: dict[str, tuple[str, ...]]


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
        self._losses = OpenLosses(compare)

    def follow(self, step: int, edit: Edit) -> Step:
        comparison = self._compare(edit.old.document, edit.new.document)
        changes = list(self._of_findings(edit, comparison))
        changes += self._losses.follow(step, edit, comparison, self._explained(edit, changes))
        changes = self._with_gains(changes, find_gains(edit, comparison))
        return Step(sorted(changes, key=lambda c: gravity(c.key)), self._still_standing(edit))

    def _of_findings(self, edit: Edit, comparison: Comparison) -> Iterator[Change]:
        surely_worse = {rewrite.old for rewrite in comparison.rewrites if rewrite.worse >= ALERT}
        for trail in self._trails.values():
            is_void = trail.key == RIGHTS_CHANNEL and not self._gives_a_right()
            if change := trail.follow(edit, comparison, is_void):
                is_borne_out = change.is_worse and not surely_worse.isdisjoint(change.before)
                yield replace(change, sure=True) if is_borne_out else change

    def _gives_a_right(self) -> bool:
        return any(self._trails[key].standing for key in RIGHTS)

    def _explained(self, edit: Edit, of_findings: list[Change]) -> set[str]:
        """Old sentences whose loss needs no further key."""
        lost = (self._trails[change.key] for change in of_findings if change.is_worse)
        return {clause.text for trail in lost for clause in trail.gone} | set(_overruled(edit))

    def _with_gains(self, changes: list[Change], gains: list[Change]) -> list[Change]:
        """A version that brings a concern is credited with no improvement."""
        if any(change.is_worse and change.key in CONCERNS for change in changes):
            return [change for change in changes if change.kind != "improvement"]
        spoken_for = {change.key for change in changes} | self._losses.keys
        return changes + [gain for gain in gains if gain.key not in spoken_for]

    def _still_standing(self, edit: Edit) -> dict[str, tuple[str, ...]]:
        missed = (t for key, t in self._trails.items() if key not in edit.new.assessment.present)
        return {trail.key: trail.quotes for trail in missed if trail.standing}


def _overruled(edit: Edit) -> Iterator[str]:
    """Clauses whose loss a person has ruled on. It must not come back under another key."""
    old, new = edit.old.assessment, edit.new.assessment
    for key in FINDINGS:
        is_reviewed = old.findings[key].reviewed or new.findings[key].reviewed
        if is_reviewed and max(new.chances(key).values(), default=0) < STATED:
            yield from (text for text, chance in old.chances(key).items() if chance >= STATED)
