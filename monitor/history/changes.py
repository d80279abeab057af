"""What each version did to the findings, and where each regression stands now."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from classifier.changes import Compare, track
from classifier.findings import Assessment, Change
from documents.document import Document
from monitor.history.reviews import Review, verdict_on_regression
from monitor.history.timeline import Absence, Timeline, Version

Status = Literal["suspected", "open", "restored", "dismissed"]
Judged = Callable[[Version], tuple[Document, Assessment]]
Follow = Callable[[Sequence[Version]], list[list[Change]]]
WORSE = ("regression", "weakened")
GONE = "policy_gone"


@dataclass
class DatedChange:
    """A row of the `changes` table."""

    from_version: int
    version: int
    key: str
    kind: str
    after: datetime
    at: datetime
    origin: str
    old_quotes: tuple[str, ...] = ()
    new_quotes: tuple[str, ...] = ()
    status: Status | None = None
    restored_at: datetime | None = None
    reviewed: bool = False


def date_changes(
    timeline: Timeline, judged: Judged, compare: Compare, reviews: Sequence[Review]
) -> list[DatedChange]:
    def follow(versions: Sequence[Version]) -> list[list[Change]]:
        return [step.changes for step in track(list(map(judged, versions)), compare)]

    versions, tracked = _believable(timeline, follow)
    dated: list[DatedChange] = []
    for index, version in enumerate(versions[1:], 1):
        for change in tracked[index]:
            row = _dated(change, versions[index - 1], version, reviews)
            if row.status == "dismissed":
                _track_afresh(change.key, versions[index:], tracked[index:], follow)
            if change.kind == "restored":
                _close(dated, row)
            dated.append(row)
    for absence in timeline.absences:
        dated += _absence_changes(absence, reviews)
    return dated


def _believable(timeline: Timeline, follow: Follow) -> tuple[list[Version], list[list[Change]]]:
    """The Arabic versions and their changes, less any loss that no second fetch bore out."""

    def passing_fault(version: Version, changes: Sequence[Change]) -> bool:
        return not version.confirmed and version is not timeline.versions[-1] and _worse(changes)

    versions: list[Version] = []
    for version in (version for version in timeline.versions if version.in_arabic):
        # Pairs first: one sweep then does for a page that differs on every fetch.
        settled = not versions or version.confirmed or version is timeline.versions[-1]
        if settled or not _worse(follow([versions[-1], version])[1]):
            versions.append(version)
    while True:
        tracked = follow(versions) if len(versions) > 1 else [[]]
        faults = (v for v, c in zip(versions, tracked, strict=False) if passing_fault(v, c))
        if (fault := next(faults, None)) is None:
            return versions, tracked
        versions.remove(fault)


def _worse(changes: Sequence[Change]) -> bool:
    return any(change.kind in WORSE for change in changes)


def _dated(change: Change, old: Version, new: Version, reviews: Sequence[Review]) -> DatedChange:
    row = DatedChange(
        old.number, new.number, change.key, change.kind, old.last.at, new.first.at, new.first.origin
    )
    row.old_quotes, row.new_quotes = change.before, change.after
    if change.kind in WORSE:
        _set_status(
            row, verdict_on_regression(reviews, row.key, new.document, row.at), new.confirmed
        )
    return row


def _set_status(row: DatedChange, verdict: bool | None, confirmed: bool) -> None:
    row.reviewed = verdict is not None
    row.status = (
        "dismissed" if verdict is False else "open" if confirmed or verdict else "suspected"
    )


def _track_afresh(
    key: str, versions: Sequence[Version], tracked: Sequence[list[Change]], follow: Follow
) -> None:
    """A dismissed regression is not open, so its version becomes the key's baseline."""
    afresh = follow(versions)
    for changes, new in zip(tracked[1:], afresh[1:], strict=True):
        changes[:] = [c for c in changes if c.key != key] + [c for c in new if c.key == key]


def _close(earlier: Sequence[DatedChange], restoration: DatedChange) -> None:
    for row in earlier:
        if row.key == restoration.key and row.status == "open":
            row.status, row.restored_at = "restored", restoration.at


def _absence_changes(absence: Absence, reviews: Sequence[Review]) -> Iterator[DatedChange]:
    number, missed, back = absence.version.number, absence.first_missed, absence.found_again
    gone = DatedChange(
        number, number, GONE, "regression", absence.last_found.at, missed.at, missed.origin
    )
    _set_status(gone, verdict_on_regression(reviews, GONE, None, missed.at), confirmed=True)
    yield gone
    if back and gone.status == "open":
        restored = DatedChange(
            number, number, GONE, "restored", absence.settled_by.at, back.at, back.origin
        )
        _close([gone], restored)
        yield restored
