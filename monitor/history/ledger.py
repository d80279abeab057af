"""Going through a site's versions in order, opening regressions and closing them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from classifier.catalogue import CONCERNS, FINDINGS, WEAKER_PROMISE
from classifier.findings import Change
from monitor.history.changes import WORSE, DatedChange
from monitor.history.opinions import Opinions
from monitor.history.reviews import Review, contains, mends_of
from monitor.history.timeline import Version
from monitor.history.tracking import Believed, Judged, Tracker


class Ledger:
    def __init__(self, tracker: Tracker, reviews: Sequence[Review], opinions: Opinions) -> None:
        self._tracker, self._reviews, self._opinions = tracker, reviews, opinions
        self.changes: list[DatedChange] = []
        # Regressions that the tracker no longer follows, or never knew of.
        self._adrift: list[DatedChange] = []

    def add_era(self, era: Sequence[Believed], edit: tuple[Version, Believed] | None) -> None:
        """`edit` is what the site took away as this era began, after the version that had it."""
        self._adrift = [row for row in self.changes if row.stands]
        self._close_adrift(era[0].version)
        if edit:
            self._add_losses(*edit)
        for place in range(1, len(era)):
            self._close_adrift(era[place].version)
            self._add_step(era, place)

    def _add_losses(self, old: Version, first: Believed) -> None:
        for change in first.step.changes:
            row = DatedChange.between(old, first.version, change)
            row.judge(self._reviews, first.version.document, first.is_confirmed)
            self.changes.append(row)
            self._adrift.append(row)

    def _add_step(self, era: Sequence[Believed], place: int) -> None:
        old, (new, step, is_confirmed) = era[place - 1].version, era[place]
        rows = []
        for change in step.changes:
            if change.kind == "reworded":  # nothing changed: the version keeps its new quote
                continue
            rows.append(row := DatedChange.between(old, new, change))
            if change.is_worse:
                row.judge(self._reviews, new.document, is_confirmed)
                self._let_go(row, era[place:])
            elif change.kind == "restored" and not self._close(row, _undone(change, era)):
                row.kind = "improvement"
        rows += self._mended(old, new, rows)
        for row in self._opinions.add_to(rows, old, new):
            row.judge(self._reviews, new.document, is_confirmed=True)
            self._adrift.append(row)
        self.changes += _less_false_gains(rows)

    def _close(self, restoration: DatedChange, versions: set[int]) -> bool:
        """True if that closed a regression which counted."""
        own = [row for row in self.changes if row.key == restoration.key and row.stands]
        closed = [row for row in own if not versions or row.version in versions]
        for row in closed:
            row.restore(restoration.at)
        return any(row.status == "restored" for row in closed)

    def _let_go(self, row: DatedChange, rest: Sequence[Believed]) -> None:
        """A loss that does not count must not hide a later one, so its key starts afresh."""
        hides = row.status == "dismissed" or (row.status, row.kind) == ("doubtful", "weakened")
        if not (hides and row.key in FINDINGS):
            return
        afresh = self._tracker.follow([one.version for one in rest])
        for (_, step, _), new in zip(rest[1:], afresh[1:], strict=True):
            step.changes[:] = [change for change in step.changes if change.key != row.key]
            step.changes.extend(change for change in new.changes if change.key == row.key)
        self._adrift.append(row)

    def _close_adrift(self, version: Version) -> None:
        for row in self._adrift:
            if row.stands and _is_made_good(row, self._tracker.judged(version)):
                row.restore(version.first.at)

    def _mended(self, old: Version, new: Version, rows: list[DatedChange]) -> list[DatedChange]:
        """A dismissal that mended the finding left no loss to see. It is still listed."""
        listed, found = {row.key for row in rows if row.kind in WORSE}, {}
        for dismissal, mend in mends_of(self._reviews):
            if dismissal.is_about(new.document, new.first.at) and dismissal.key not in listed:
                after = tuple(mend.evidence) if mend.document == dismissal.document else ()
                change = Change(dismissal.key, "regression", tuple(dismissal.evidence), after)
                row = DatedChange.between(old, new, change)
                found[row.key] = replace(row, status="dismissed", reviewed=True)
        return list(found.values())


def _undone(restoration: Change, era: Sequence[Believed]) -> set[int]:
    return {era[step].version.number for step in restoration.restores}


def _less_false_gains(rows: Sequence[DatedChange]) -> Iterator[DatedChange]:
    """A change that brings a concern is never an improvement."""
    brings_a_concern = any(row.key in CONCERNS and row.stands for row in rows)
    for row in rows:
        is_empty = row.key == WEAKER_PROMISE  # it only undid what never counted
        if not (row.kind == "improvement" and (brings_a_concern or is_empty)):
            yield row


def _is_made_good(row: DatedChange, version: Judged) -> bool:
    """Whether the regression is no longer true of this text."""
    document, assessment = version
    if row.key in CONCERNS:
        return row.key not in assessment.present
    if row.key in FINDINGS and row.kind == "regression":
        return row.key in assessment.present
    if row.new_quotes and row.key not in FINDINGS:
        return not any(contains(document, quote) for quote in row.new_quotes)
    return any(contains(document, quote) for quote in row.old_quotes)
