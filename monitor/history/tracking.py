"""What each of a site's versions changed, and which of those changes a second fetch bore out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from classifier.catalogue import FINDINGS, WEAKER_PROMISE
from classifier.changes import Compare, Step, track
from classifier.findings import Assessment, Change, Comparison, Rewrite
from documents.document import Document
from monitor.history.reviews import contains, with_standing
from monitor.history.rotation import Rotation
from monitor.history.timeline import Timeline, Version

Judged = tuple[Document, Assessment]


class Believed(NamedTuple):
    version: Version
    step: Step  # from the believed version before it
    is_confirmed: bool


@dataclass(frozen=True)
class Tracker:
    timeline: Timeline
    judged: Callable[[Version], Judged]
    compare: Compare
    rotation: Rotation

    def eras(self) -> list[list[Believed]]:
        """The Arabic versions, less any whose loss the next fetch did not show."""
        in_arabic = (version for version in self.timeline.versions if version.in_arabic)
        return [self._believed(list(era)) for _, era in groupby(in_arabic, lambda v: v.era)]

    def follow(self, versions: Sequence[Version]) -> list[Step]:
        history = list(map(self.judged, versions))
        steps = track(history, self._compare_steady_words)
        counted = [
            (document, with_standing(assessment, step.still_standing))
            for (document, assessment), step in zip(history, steps, strict=True)
        ]
        for version, step, (old, new) in zip(
            versions[1:], steps[1:], pairwise(counted), strict=True
        ):
            changes = [c for c in step.changes if not self._only_repairs(c, step, version)]
            changes += _unexplained_losses(old, new, step.changes)
            step.changes[:] = filter(None, map(self._less_rotating_lines, changes))
        return steps

    def only(self, old: Version, new: Version, counts: Callable[[Change], bool]) -> Believed | None:
        """One step, with the changes that count. None if the next fetch did not bear them out."""
        step = self.follow([old, new])[1]
        step.changes[:] = filter(counts, step.changes)
        return self._as_believed(new, step) if self._holds(new, step) else None

    def _believed(self, era: Sequence[Version]) -> list[Believed]:
        versions = list(era[:1])
        for version in era[1:]:  # pairs first: one sweep then does for most passing faults
            if version.confirmed or self._holds(version, self.follow([versions[-1], version])[1]):
                versions.append(version)
        while True:
            steps = list(zip(versions, self.follow(versions), strict=True))
            if not (fault := next((v for v, step in steps if not self._holds(v, step)), None)):
                return [self._as_believed(version, step) for version, step in steps]
            versions.remove(fault)

    def _holds(self, version: Version, step: Step) -> bool:
        return version is self.timeline.versions[-1] or self._is_confirmed(version, step)

    def _is_confirmed(self, version: Version, step: Step) -> bool:
        """The next fetch need not have the same wording. It must show the losses again.

        One finding that is back shows a faulty fetch. Other losses may be lines that come and go.
        """
        unseen = self._not_shown_again(version, step)
        losses = [change for change in step.changes if change.is_worse]
        return not unseen or (unseen != losses and all(c.key not in FINDINGS for c in unseen))

    def _not_shown_again(self, version: Version, step: Step) -> list[Change]:
        losses = [] if version.confirmed else [c for c in step.changes if c.is_worse]
        for later in self.timeline.versions[version.number : version.number + 1]:
            # A fuller reading starts an era, but a loss that it still shows is the site's.
            if later.in_arabic and (later.era == version.era or later.first.fuller):
                seen, again = self.judged(version)[0], self.judged(later)
                return [loss for loss in losses if not _shows_again(loss, seen, *again)]
        return losses

    def _as_believed(self, version: Version, step: Step) -> Believed:
        if is_confirmed := self._is_confirmed(version, step):
            unseen = self._not_shown_again(version, step)
            step.changes[:] = [change for change in step.changes if change not in unseen]
        return Believed(version, step, is_confirmed)

    def _only_repairs(self, change: Change, step: Step, version: Version) -> bool:
        """Putting a lost clause back, word for word, weakens no promise."""
        gains = (c for c in step.changes if c.key in FINDINGS and not c.is_worse)
        regained = {quote for gain in gains for quote in gain.after}
        if change.key != WEAKER_PROMISE or change.before or not regained.issuperset(change.after):
            return False
        earlier = [v for v in self.timeline.versions[: version.number - 1] if v.in_arabic]
        return all(any(contains(self.judged(v)[0], q) for v in earlier) for q in change.after)

    def _compare_steady_words(self, old: Document, new: Document) -> Comparison:
        found = self.compare(old, new)
        if not self.rotation.pieces:
            return found
        return Comparison(tuple(map(self._excused, found.rewrites)))

    def _excused(self, rewrite: Rewrite) -> Rewrite:
        is_turn = any(self.rotation.turns(rewrite.old, new) for new in rewrite.new[:1])
        return rewrite._replace(worse=-inf, drops_a_finding=-inf) if is_turn else rewrite

    def _less_rotating_lines(self, change: Change) -> Change | None:
        before = tuple(quote for quote in change.before if not self.rotation.has(quote))
        after = tuple(quote for quote in change.after if not self.rotation.has(quote))
        is_noise = not before and bool(change.before if change.key in FINDINGS else not after)
        is_noise &= change.is_worse and (before, after) != (change.before, change.after)
        return None if is_noise else replace(change, before=before, after=after)


def _shows_again(loss: Change, seen: Document, again: Document, assessment: Assessment) -> bool:
    gone = [quote for quote in loss.before if not contains(seen, quote)]
    back = [quote for quote in gone if contains(again, quote)]
    if loss.key in FINDINGS:
        return not back and (loss.kind == "weakened" or loss.key not in assessment.present)
    stays = not loss.after or any(contains(again, quote) for quote in loss.after)
    return stays and not (gone and back == gone)


def _unexplained_losses(old: Judged, new: Judged, told: Sequence[Change]) -> Iterator[Change]:
    """As when a reviewer finds a rewording to be a loss, or a weakened clause goes altogether."""
    lost = old[1].present - new[1].present - {change.key for change in told if change.is_worse}
    for key in filter(lost.__contains__, FINDINGS):
        quotes = old[1].findings[key].evidence
        is_deleted = not any(contains(new[0], quote) for quote in quotes)
        yield Change(key, "regression", quotes, sure=is_deleted)
