"""A site's checks, in time order, as versions and the stretches in which it had no policy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import IntEnum
from typing import NamedTuple

from crawler.urls import identity
from documents.snapshot import State
from monitor.runtime.clock import RIYADH

LIVE = "live"
REVIEW = "review"  # not a stored check: a reviewer's word that the site has no policy
ORIGINS = (LIVE, "file", "warc", "wayback", "supplied")
CHOSEN_BY_A_PERSON = ("file", "supplied", REVIEW)


class Check(NamedTuple):
    """A stored check, as the current reader sees its snapshot."""

    at: datetime
    origin: str
    state: str
    id: int = 0
    reason: str = ""
    detail: str = ""
    policy_url: str | None = None
    snapshot: str | None = None
    document: str | None = None
    wording: str | None = None
    language: str | None = None
    aim: str | None = None  # of a live check: the pinned address, or else the site's
    fuller: bool = False  # we read more of the page than before
    is_retimed: bool = False  # our clock was wrong

    @property
    def day(self) -> date:
        return self.at.astimezone(RIYADH).date()

    @property
    def order(self) -> tuple[datetime, str, int, str, str]:
        """Imports that share a time sort by content, so their order of arrival cannot matter."""
        arrival = self.id if self.origin == LIVE else 0
        return self.at, self.origin, arrival, self.snapshot or "", self.reason


class Standing(IntEnum):
    """How a site counts in a trend, best known first."""

    ASSESSED = 0
    NOT_ARABIC = 1
    NO_POLICY = 2
    UNREAD = 3
    NOT_OBSERVED = 4


@dataclass
class Version:
    number: int
    checks: list[Check]
    # Rises when we, and not the site, changed what is read. Only versions of one era are compared.
    era: int = 0

    @property
    def first(self) -> Check:
        return self.checks[0]

    @property
    def last(self) -> Check:
        return self.checks[-1]

    @property
    def document(self) -> str:
        return self.first.document or ""

    @property
    def in_arabic(self) -> bool:
        return self.first.state == State.OK

    @property
    def confirmed(self) -> bool:
        return len(self.checks) > 1 or self.first.origin != LIVE


@dataclass
class Absence:
    """A policy that was there, and is gone."""

    version: Version
    last_found: Check
    first_missed: Check
    settled_by: Check
    is_our_doing: bool = False
    found_again: Check | None = None


@dataclass
class Timeline:
    versions: list[Version] = field(default_factory=list)
    absences: list[Absence] = field(default_factory=list)
    # The checks that say how the site stands. Failures, and doubts that passed, are left out.
    standings: list[tuple[Check, Standing]] = field(default_factory=list)
    # The latest checks that found no policy, or none in Arabic, while too few to be believed.
    doubts: list[Check] = field(default_factory=list)
    last_live: Check | None = None  # that read a policy

    @property
    def gone(self) -> bool:
        return bool(self.absences) and self.absences[-1].found_again is None


SameWording = Callable[[Check, Check], bool]


def build_timeline(checks: Iterable[Check], same: SameWording, checks_to_believe: int) -> Timeline:
    timeline = Timeline()
    for check in sorted(checks, key=lambda check: check.order):
        if check.document is None and check.state != State.NO_POLICY:
            continue
        if not _would_be_a_loss(timeline, check):
            timeline.doubts.clear()
            _accept(timeline, check, same)
            continue
        timeline.doubts.append(check)
        alike = [doubt for doubt in timeline.doubts if doubt.state == check.state]
        if len(alike) >= checks_to_believe or check.origin in CHOSEN_BY_A_PERSON:
            timeline.doubts.clear()
            _accept_loss(timeline, alike, same)
    return timeline


def _would_be_a_loss(timeline: Timeline, check: Check) -> bool:
    if not timeline.versions or timeline.gone or check.state == State.OK:
        return False
    # The crawler waits a language flip out by itself. An archive holds whatever it was served.
    flipped = check.origin != LIVE and timeline.versions[-1].in_arabic
    return check.state == State.NO_POLICY or flipped


def _accept_loss(timeline: Timeline, checks: list[Check], same: SameWording) -> None:
    if checks[0].state == State.NO_POLICY:
        lost = timeline.versions[-1]
        is_ours = any(_is_our_doing(timeline.last_live, check) for check in checks)
        timeline.absences.append(Absence(lost, lost.last, checks[0], checks[-1], is_ours))
    for check in checks:
        _accept(timeline, check, same)


def _accept(timeline: Timeline, check: Check, same: SameWording) -> None:
    if check.document is None:
        timeline.standings.append((check, Standing.NO_POLICY))
        return
    if timeline.gone:
        timeline.absences[-1].found_again = check
    versions = timeline.versions
    if versions and versions[-1].last.state == check.state and same(versions[-1].last, check):
        versions[-1].checks.append(check)
    else:
        versions.append(Version(len(versions) + 1, [check], _era_of(timeline, check)))
    if check.origin == LIVE:
        timeline.last_live = check
    in_arabic = check.state == State.OK
    timeline.standings.append((check, Standing.ASSESSED if in_arabic else Standing.NOT_ARABIC))


def _era_of(timeline: Timeline, check: Check) -> int:
    """A first version begins a later era if it was we who found it, where none had been found."""
    if timeline.versions:
        return timeline.versions[-1].era + _is_our_doing(timeline.last_live, check)
    missed = [earlier for earlier, _ in timeline.standings if earlier.aim]
    return int(bool(missed) and _is_our_doing(missed[-1], check))


def _is_our_doing(earlier: Check | None, check: Check) -> bool:
    """A new pin or address is our change, unless it leads to the page that was read before."""
    if not (earlier and earlier.aim and check.aim) or earlier.aim == check.aim:
        return check.fuller
    return check.fuller or identity(check.policy_url or check.aim) != identity(
        earlier.policy_url or earlier.aim
    )
