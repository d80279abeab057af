"""Whether a loss that people have heard of before is news again.

It is if its repair had lasted, or once it has itself lasted. A page that flaps does neither.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from classifier.catalogue import FINDINGS
from db import tables as t
from documents.wording import essence
from monitor.history.changes import DatedChange, earlier_repairs
from monitor.history.derive import History
from monitor.history.timeline import Check

# What lasting means: either of these. Both double each time that the loss is told.
_CHECKS = 3
_TIME = timedelta(days=14)


class _Telling(NamedTuple):
    at: datetime
    key: str
    quotes: frozenset[str]
    names_its_check: bool


class Told:
    def __init__(self, live: History, site_id: int, kind: str) -> None:
        self._live = live
        self._quiet = timedelta(days=live.texts.store.settings.alerts.repeat_after_days)
        events = select(*t.events.c["at", "details"]).filter_by(site_id=site_id, kind=kind)
        true_times = {check.id: check.at for check in live.checks}
        self._tellings = [
            _Telling(
                true_times.get(details.get("check"), at),
                change["key"],
                _essences([*change["before"], *change["after"]]),
                "check" in details,
            )
            for at, details in live.texts.connection.execute(events.order_by(t.events.c.id))
            for change in details["changes"]
        ]

    def is_news(self, change: DatedChange, just_confirmed: bool) -> bool:
        same = [one for one in self._tellings if _is_the_same_loss(one, change)]
        if any(one.at >= change.at for one in same):
            return False
        recent = [one for one in same if one.at > change.at - self._quiet]
        repairs = earlier_repairs(self._live.changes, change)
        if not (recent and repairs):
            return just_confirmed
        read = [check for check, _ in self._live.timeline.standings]
        repaired = [check for check in read if max(repairs) <= check.at < change.at]
        lost = [check for check in read if check.at >= change.at][1:]  # two fetches made one look
        if just_confirmed and _has_lasted(repaired, len(recent)):
            return True
        # An upgrade must not send what an earlier release held back.
        return _has_lasted(lost, len(recent)) and (just_confirmed or recent[-1].names_its_check)


def _is_the_same_loss(telling: _Telling, change: DatedChange) -> bool:
    quotes = _essences([*change.old_quotes, *change.new_quotes])
    return telling.key == change.key and (change.key in FINDINGS or quotes <= telling.quotes)


def _has_lasted(checks: Sequence[Check], times_told: int) -> bool:
    factor: int = 2 ** (times_told - 1)
    span = checks[-1].at - checks[0].at if checks else timedelta()
    return len(checks) >= _CHECKS * factor or span / factor >= _TIME


def _essences(quotes: Iterable[str]) -> frozenset[str]:
    return frozenset(map(essence, quotes))
