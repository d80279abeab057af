"""Days and times as people type them. What has no zone is in Riyadh."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time

from documents.arabic import fold
from documents.dates import find_dates
from documents.errors import InputError
from documents.messages import Message
from monitor.runtime.clock import RIYADH

_YEARS = range(1990, 2200)
_DAY_AND_TIME = re.compile(r"(.+) (\d\d?):([0-5]\d)(?::([0-5]\d))?")  # as a spreadsheet writes them


def parse_day(text: str) -> date:
    """Gregorian or Hijri, in either digit style. One that can be read two ways is refused."""
    text = text.strip()
    found = [each for each in find_dates(text) if each.has_day and each.date.year in _YEARS]
    if len(found) != 1 or text[: found[0].start] or text[found[0].end :]:
        raise InputError(Message('"{text}" is not a date like 2024-09-14', text=text))
    day, other = found[0].date, found[0].alternative
    if other:
        raise InputError(
            Message(
                '"{text}" may be {day} or {other}; write the year first',
                text=text,
                day=day,
                other=other,
            )
        )
    return day


def parse_moment(text: str, now: datetime) -> datetime:
    """A bare date gives a time that falls on that day in Riyadh and, once it can, in UTC too."""
    written = fold(text).strip().upper()
    if ":" in written:
        with suppress(ValueError):
            moment = datetime.fromisoformat(written)
            if moment.year in _YEARS:
                return moment.replace(tzinfo=moment.tzinfo or RIYADH)
        if (parts := _DAY_AND_TIME.fullmatch(fold(text).strip())) and int(parts[2]) < 24:
            hour, minute, second = map(int, parts.groups("0")[1:])
            return datetime.combine(parse_day(parts[1]), time(hour, minute, second), RIYADH)
        raise InputError(Message('"{text}" is not a time like 2024-09-14T09:30+03:00', text=text))
    day = parse_day(text)
    in_both = datetime.combine(day, time(), UTC)
    return in_both if in_both <= now else start_of_day(day)


def start_of_day(day: date) -> datetime:
    return datetime.combine(day, time(), RIYADH)


def day_of(moment: datetime) -> date:
    return moment.astimezone(RIYADH).date()
