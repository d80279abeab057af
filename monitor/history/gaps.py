"""What a site could be asked to put right, and whether it has been.

All is judged by the last time that the site was read: a failed check says nothing.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any, Literal, NamedTuple

from sqlalchemy import Row

from classifier.catalogue import ARTICLE_12, CONCERNS, FINDINGS, REGRESSIONS, Item, gravity
from documents.messages import Message
from monitor.history.bits import to_bits, to_keys
from monitor.history.changes import ARABIC_GONE, GONE
from monitor.history.timeline import LIVE, Standing
from monitor.history.views import COUNTED

# `withdrawn`: a person dismissed it, or it proves not to have been a gap.
# `unconfirmed`: it rests on a change that awaits a second fetch or a person.
Outcome = Literal["fixed", "remains", "unread", "withdrawn", "unconfirmed"]
# A site that never had a policy, or an Arabic one, has the same gap as one that lost it.
ITEMS = REGRESSIONS | {
    GONE: Item(GONE, "policy", "L12", Message("Privacy policy")),
    ARABIC_GONE: Item(ARABIC_GONE, "advised", "L12", Message("Policy in Arabic")),
}
_GRAVEST_FIRST = sorted(ITEMS, key=gravity)
_WITHOUT_TEXT: dict[int, str] = {Standing.NO_POLICY: GONE, Standing.NOT_ARABIC: ARABIC_GONE}
_ALWAYS_USUAL = {*ARTICLE_12, *CONCERNS, GONE, ARABIC_GONE}
_CONCERNS = to_bits(CONCERNS)


class Span(NamedTuple):
    starts: int
    last_read: int
    standing: int
    version: int | None = None
    present: int = 0
    needs_review: int | None = None
    fuller: bool = False  # its version began when we read more of the page


class Regression(NamedTuple):
    key: str
    version: int
    status: str
    restored_at: datetime | None

    def stood_in(self, span: Span) -> bool:
        is_restored = self.restored_at and self.restored_at.timestamp() // 1 <= span.starts
        return not is_restored and (span.version is None or self.version <= span.version)


@dataclass(frozen=True)
class SiteGaps:
    site: Row[Any]  # of `select_any_status`
    spans: Sequence[Span]  # in which it was read, oldest first
    regressions: Sequence[Regression]  # oldest first

    @cached_property
    def owner(self) -> int:
        """The id of the listed site."""
        return int(self.site.side_of or self.site.id)

    @cached_property
    def keys(self) -> list[str]:
        """Gravest first. Without a policy in Arabic, that is the only gap."""
        gaps = self._in(self._latest) - self._set_aside.keys()
        return [key for key in _GRAVEST_FIRST if key in gaps]

    @cached_property
    def usual_keys(self) -> list[str]:
        """What the law asks of the policy itself, concerns and regressions."""
        regressed = {each.key for each in self.regressions if each.status == "open"}
        return [key for key in self.keys if key in _ALWAYS_USUAL or key in regressed]

    @property
    def read_at(self) -> datetime:
        return datetime.fromtimestamp(self.spans[-1].last_read, UTC)

    @property
    def version(self) -> int | None:
        """The Arabic one in force."""
        return self._latest.version if self._latest else None

    def was_visited_after(self, moment: datetime) -> bool:
        """And read. An imported copy is no visit."""
        was_read = self._latest and self._latest.last_read >= self.site.checked_at.timestamp() // 1
        return bool(was_read and self.site.origin == LIVE and self.site.checked_at > moment)

    def in_doubt(self, key: str) -> bool:
        return bool(self._latest and key in to_keys(self._latest.needs_review or 0))

    def outcomes(self, keys: Iterable[str], seen_at: datetime) -> dict[str, Outcome]:
        """Of gaps that were on record at `seen_at`. Only the site's own change fixes one."""
        found: dict[str, Outcome] = dict.fromkeys(keys, "remains")
        if ended := found.keys() - self.keys:
            real = self._in(self._at(seen_at)) - self._misread(seen_at)
            found |= {key: self._ending(key) if key in real else "withdrawn" for key in ended}
        return found

    def concerns_since(self, moment: datetime) -> dict[str, Outcome]:
        """Those that later changes brought. While one stands, no case on the site is fixed."""
        now, then = self._latest, self._at(moment)
        if not now or now is then or not (now.present or 0) & _CONCERNS:
            return {}
        brought = (self._in(now) - self._in(then)) & CONCERNS.keys()
        brought -= self._misread(moment)
        outcomes = {key: self._set_aside.get(key, "remains") for key in sorted(brought)}
        return {key: outcome for key, outcome in outcomes.items() if outcome != "withdrawn"}

    def fixed_at(self, keys: Collection[str], by: datetime) -> datetime | None:
        """When the site was first seen without all of these gaps that it was free of at `by`."""
        earlier = [span for span in reversed(self.spans) if span.starts <= by.timestamp()]
        if not (earlier and (fixed := self._free_of(keys, earlier[0]))):
            return None
        *_, first = takewhile(lambda span: self._free_of(fixed, span) == fixed, earlier)
        return datetime.fromtimestamp(first.starts, UTC)

    def _ending(self, key: str) -> Outcome:
        if key in self._set_aside:
            return self._set_aside[key]
        if self.spans[-1].standing == Standing.ASSESSED or key == GONE:
            return "fixed"
        return "remains" if self.keys == [GONE] else "unread"

    @property
    def _latest(self) -> Span | None:
        return self.spans[-1] if self.spans else None

    def _at(self, moment: datetime) -> Span | None:
        return next((s for s in reversed(self.spans) if s.starts <= moment.timestamp()), None)

    def _misread(self, since: datetime) -> set[str]:
        """Gaps that came or went because we read more of the page, through no act of the site's."""
        return {
            key
            for old, new in pairwise(self.spans)
            if new.fuller and new.version != old.version and new.starts > since.timestamp() // 1
            if old.standing == new.standing
            for key in (self._in(old) ^ self._in(new)) - self._lost_in(new)
        }

    def _lost_in(self, span: Span) -> set[str]:
        return {each.key for each in self.regressions if each.version == span.version}

    def _free_of(self, keys: Collection[str], span: Span) -> set[str]:
        can_tell = set(keys) if span.standing == Standing.ASSESSED else {GONE}.intersection(keys)
        return can_tell - self._in(span)

    def _in(self, span: Span | None) -> set[str]:
        if span is None:
            return set()
        if span.standing in _WITHOUT_TEXT:
            return {_WITHOUT_TEXT[span.standing]}
        present = to_keys(span.present)
        regressed = {r.key for r in self.regressions if r.status in COUNTED and r.stood_in(span)}
        in_text = (FINDINGS.keys() - present) | (CONCERNS.keys() & present)
        return in_text | (regressed - {GONE, ARABIC_GONE})

    @cached_property
    def _set_aside(self) -> dict[str, Outcome]:
        """Gaps that came with a regression which was dismissed, or which nobody has confirmed."""
        latest = {each.key: each.status for each in self.regressions if not each.restored_at}
        still_open = {each.key for each in self.regressions if each.status == "open"}
        gaps = self._in(self._latest)
        return {
            key: "withdrawn" if status == "dismissed" else "unconfirmed"
            for key, status in latest.items()
            if status not in COUNTED and key not in still_open and key in gaps
        }


class DocumentGaps(SiteGaps):
    """A further document need not say all that a policy must, so only what it lost is a gap."""

    def _in(self, span: Span | None) -> set[str]:
        lost = {each.key for each in self.regressions if span and each.stood_in(span)}
        return super()._in(span) & lost - {GONE}
