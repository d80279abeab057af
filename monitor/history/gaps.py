"""What a site could be asked to put right, and whether it has been.

All is judged by the last time that the site was read: a failed check says nothing.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, Select, exists, select

from classifier.catalogue import ARTICLE_12, CONCERNS, FINDINGS, REGRESSIONS, Item, gravity
from db import tables as t
from documents.messages import Message
from monitor.history.bits import to_keys
from monitor.history.changes import ARABIC_GONE, GONE
from monitor.history.spans import Lens
from monitor.history.timeline import LIVE, Standing
from monitor.history.views import COUNTED, select_status

Span = Row[Any]  # with its version's `present`, `needs_review` and `fuller`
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


@dataclass(frozen=True)
class SiteGaps:
    site: Row[Any]  # of `select_status`
    spans: Sequence[Span]  # in which it was read, oldest first
    regressions: Sequence[Row[Any]]  # oldest first

    @cached_property
    def keys(self) -> list[str]:
        """Gravest first. Without a policy in Arabic, that is the only gap."""
        gaps = self._in(self._latest) - self._set_aside.keys()
        return [key for key in _GRAVEST_FIRST if key in gaps]

    @property
    def usual_keys(self) -> list[str]:
        """What the law asks of the policy itself, concerns and regressions."""
        regressed = {each.key for each in self.regressions if each.status == "open"}
        usual = {*ARTICLE_12, *CONCERNS, GONE, ARABIC_GONE, *regressed}
        return [key for key in self.keys if key in usual]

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

    def outcome(self, key: str, seen_at: datetime) -> Outcome:
        """Of a gap that was on record at `seen_at`. Only the site's own change fixes it."""
        if key in self.keys:
            return "remains"
        if key not in self._in(self._at(seen_at)) - self._misread(seen_at):
            return "withdrawn"
        if key in self._set_aside:
            return self._set_aside[key]
        if self._is_free_of(key, self.spans[-1]):
            return "fixed"
        return "remains" if self.keys == [GONE] else "unread"

    def concerns_since(self, moment: datetime) -> dict[str, Outcome]:
        """Those that later changes brought. While one stands, no case on the site is fixed."""
        brought = (self._in(self._latest) - self._in(self._at(moment))) & CONCERNS.keys()
        brought -= self._misread(moment)
        outcomes = {key: self._set_aside.get(key, "remains") for key in sorted(brought)}
        return {key: outcome for key, outcome in outcomes.items() if outcome != "withdrawn"}

    def fixed_at(self, key: str, by: datetime) -> datetime | None:
        """When the site was first seen without this gap, if it had stayed so until `by`."""
        earlier = (span for span in reversed(self.spans) if span.starts <= by.timestamp())
        free = list(takewhile(lambda span: self._is_free_of(key, span), earlier))
        return datetime.fromtimestamp(free[-1].starts, UTC) if free else None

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
            for key in self._in(old) ^ self._in(new)
        }

    def _is_free_of(self, key: str, span: Span) -> bool:
        can_tell = span.standing == Standing.ASSESSED or key == GONE
        return can_tell and key not in self._in(span)

    def _in(self, span: Span | None) -> set[str]:
        if span is None:
            return set()
        if span.standing in _WITHOUT_TEXT:
            return {_WITHOUT_TEXT[span.standing]}
        present = to_keys(span.present)
        regressed = {
            each.key
            for each in self.regressions
            if each.status in COUNTED and each.version <= span.version
            if not (each.restored_at and each.restored_at.timestamp() // 1 <= span.starts)
        }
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


def load_gaps(connection: Connection, chosen: ColumnElement[bool]) -> dict[int, SiteGaps]:
    """By site, for those that meet a condition on the `sites` table."""

    def by_site(query: Select[Any]) -> dict[int, list[Row[Any]]]:
        rows = defaultdict(list)
        own = query.selected_columns.site_id.in_(select(t.sites.c.id).where(chosen))
        for row in connection.execute(query.where(own)):
            rows[row.site_id].append(row)
        return rows

    its_version = (t.versions.c.site_id == t.spans.c.site_id) & (
        t.versions.c.number == t.spans.c.version
    )
    began_fuller = exists().where(
        t.checks.c.site_id == t.versions.c.site_id,
        t.checks.c.at == t.versions.c.first_seen,
        t.checks.c.fuller,
    )
    spans = by_site(
        select(t.spans, *t.versions.c["present", "needs_review"], began_fuller.label("fuller"))
        .outerjoin(t.versions, its_version)
        .where(t.spans.c.lenses.bitwise_and(Lens().bit) != 0, t.spans.c.standing < Standing.UNREAD)
        .order_by(t.spans.c.starts)
    )
    worse = by_site(select(t.changes).where(t.changes.c.status.is_not(None)).order_by("at"))
    sites = connection.execute(select_status(chosen).order_by(t.sites.c.id))
    return {site.id: SiteGaps(site, spans[site.id], worse[site.id]) for site in sites}
