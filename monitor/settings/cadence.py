"""How often a sector is checked: an interval such as `7d`, or a cron line in Riyadh time."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from monitor.runtime.clock import RIYADH

_INTERVAL = re.compile(r"(\d{1,6})\s*(s|sec|second|m|min|minute|h|hour|d|day|w|week)s?")
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"]


@lru_cache(maxsize=256)
def next_time(cadence: str, after: datetime) -> datetime:
    """Raises ValueError if `cadence` is neither form."""
    interval = _INTERVAL.fullmatch(cadence.strip().lower())
    if interval and int(interval[1]):
        return after + timedelta(**{_UNITS[interval[2][0]]: int(interval[1])})
    if len(cadence.split()) != 5:
        raise ValueError(f'"{cadence}" is neither an interval like 7d nor a five-field cron line')
    return _next_cron_time(cadence, after)


def _valid(cadence: str) -> str:
    next_time(cadence, datetime(2024, 1, 1, tzinfo=UTC))
    return cadence


Cadence = Annotated[str, AfterValidator(_valid)]


def _next_cron_time(line: str, after: datetime) -> datetime:
    from apscheduler.triggers.cron import CronTrigger

    minute, hour, day, month, weekday = line.lower().split()
    days = [{"day": day}, {"day_of_week": _named_weekdays(weekday)}]
    # Cron runs when either the day or the weekday matches. APScheduler would need both.
    if day.startswith("*") or weekday.startswith("*"):
        days = [days[0] | days[1]]
    start = after + timedelta(seconds=1)
    triggers = (
        CronTrigger(minute=minute, hour=hour, month=month, timezone=RIYADH, **d) for d in days
    )
    times: list[datetime] = [t for each in triggers if (t := each.get_next_fire_time(None, start))]
    if not times:
        raise ValueError(f'the cron line "{line}" never comes due')
    return min(times)


def _named_weekdays(field: str) -> str:
    """Cron's week starts on Sunday and APScheduler's on Monday, so spell each day out."""
    names: list[str] = []
    for part in field.replace("*", "0-6").split(","):
        span, _, step = part.partition("/")
        ends = [_WEEKDAYS.index(end) if end in _WEEKDAYS else int(end) for end in span.split("-")]
        first, last = ends[0], ends[-1] or (7 if ends[0] else 0)
        if not 0 <= first <= last <= 7:
            raise ValueError(f'"{part}" is not a weekday or a range of weekdays')
        names += _WEEKDAYS[first : last + 1 : int(step or 1)]
    return ",".join(names)
