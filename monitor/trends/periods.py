"""Months, quarters and years, which end in Riyadh time."""

import re
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from documents.arabic import fold
from documents.errors import InputError
from documents.messages import Message
from monitor.runtime.clock import RIYADH

By = Literal["month", "quarter", "year"]
LAW_IN_FORCE = date(2023, 9, 14)
GRACE_ENDED = date(2024, 9, 14)
MILESTONES = {LAW_IN_FORCE: Message("Law in force"), GRACE_ENDED: Message("Grace period ends")}
_MONTHS: dict[By, int] = {"month": 1, "quarter": 3, "year": 12}
_YEARS = range(1990, 2200)


class Period(NamedTuple):
    label: str  # 2024-01, 2024-Q1 or 2024
    start: datetime
    end: datetime  # its last second, unless now or the last month asked for ends sooner


def parse_month(text: str) -> date:
    found = re.fullmatch(r"([0-9]{4})-([0-9][0-9]?)", fold(text).strip())
    if not found or int(found[1]) not in _YEARS or not 1 <= int(found[2]) <= 12:
        raise InputError(Message('"{text}" is not a month like 2024-09', text=text))
    return date(int(found[1]), int(found[2]), 1)


def end_of_day(day: date) -> datetime:
    return datetime(day.year, day.month, day.day, 23, 59, 59, tzinfo=RIYADH)


def end_of_month(day: date) -> datetime:
    return _start(12 * day.year + day.month) - timedelta(seconds=1)


def moment_of(day: date, now: datetime) -> datetime:
    """The day's end, or now if it is today."""
    if day > now.astimezone(RIYADH).date():
        raise InputError(Message("{day} is in the future", day=day))
    return min(end_of_day(day), now)


def two_days(
    first: date | None, last: date | None, began: datetime | None, now: datetime
) -> tuple[date, date]:
    """By default, from when the history `began` until today."""
    last = last or now.astimezone(RIYADH).date()
    first = first or min((began or now).astimezone(RIYADH).date(), last)
    if moment_of(first, now) > moment_of(last, now):
        raise InputError(
            Message("the first date, {first}, is after the second, {last}", first=first, last=last)
        )
    return first, last


def periods(by: By, first: date, last: date, now: datetime) -> list[Period]:
    """Those that hold a day from `first` to `last`, and have begun."""
    length = _MONTHS[by]
    from_month, to_month = (12 * day.year + day.month - 1 for day in (first, last))
    starts = range(from_month - from_month % length, to_month + 1, length)
    return [
        Period(
            _label(by, _start(n)), _start(n), min(_start(n + length) - timedelta(seconds=1), now)
        )
        for n in starts
        if _start(n) <= now
    ]


def _start(month: int) -> datetime:
    return datetime(month // 12, month % 12 + 1, 1, tzinfo=RIYADH)


def _label(by: By, start: datetime) -> str:
    within = {"month": f"-{start.month:02}", "quarter": f"-Q{(start.month + 2) // 3}", "year": ""}
    return f"{start.year}{within[by]}"
