"""The stretch of time that a report covers."""

import re
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import func, select

from db import tables as t
from documents.arabic import fold
from documents.errors import InputError
from documents.messages import Message
from monitor.i18n.dates import period_in_words
from monitor.i18n.formatter import Formatter
from monitor.i18n.typed_dates import day_of, parse_day, start_of_day
from monitor.store import Store
from monitor.trends.periods import By, Period, end_of_day, parse_month, periods

_QUARTER = re.compile(r"(\d{4})[ -]?q([1-4])")
_KINDS = {"month": Message("month"), "quarter": Message("quarter"), "year": Message("year")}
_QUARTERS = (
    Message("First quarter of {year}"),
    Message("Second quarter of {year}"),
    Message("Third quarter of {year}"),
    Message("Fourth quarter of {year}"),
)
_MONTH = re.compile(r"\d{4}-\d\d?")


def choose_period(
    named: str | None,
    first: str | None,
    last: str | None,
    now: datetime,
    first_observed: datetime | None,
) -> Period:
    """The default is the last whole quarter, or this one so far if history is no older."""
    if named and (first or last):
        raise InputError(Message("give a period's name, or its first and last days, but not both"))
    if named:
        return _named(named, now)
    if first:
        return _between(first, last, now)
    if last:
        raise InputError(Message("give the period's first day too"))
    this = _holding("quarter", day_of(now), now)
    if first_observed and first_observed < this.start:
        return _holding("quarter", day_of(this.start) - timedelta(days=1), now)
    return this


def period_title(say: Formatter, period: Period) -> str:
    """Empty for one that was given by its days."""
    if "_" in period.label:
        return ""
    quarter = _QUARTER.fullmatch(period.label.lower())
    title = period_in_words(period.label, say.language)
    if quarter:
        title = _QUARTERS[int(quarter[2]) - 1].say(say.language, year=quarter[1])
    is_whole = _named(period.label, period.end + timedelta(days=1)).end == period.end
    return title if is_whole else say("{period}, so far", period=title)


def _named(text: str, now: datetime) -> Period:
    name = fold(text).strip().lower()
    if quarter := _QUARTER.fullmatch(name):
        return _holding("quarter", parse_month(f"{quarter[1]}-{3 * int(quarter[2])}"), now)
    if _MONTH.fullmatch(name):
        return _holding("month", parse_month(name), now)
    if re.fullmatch(r"\d{4}", name):
        return _holding("year", parse_month(f"{name}-1"), now)
    raise InputError(Message('"{text}" is not a period like 2025-Q1, 2025-03 or 2025', text=text))


def _holding(by: By, day: date, now: datetime) -> Period:
    if found := periods(by, day, day, now):
        return found[0]
    raise InputError(
        Message("that {period} had not begun by {day}", period=_KINDS[by], day=day_of(now))
    )


def _between(first: str, last: str | None, now: datetime) -> Period:
    """Each is a day, or a whole month."""
    start = _named(first, now).start if _is_month(first) else start_of_day(parse_day(first))
    end = now
    if last:
        end = _named(last, now).end if _is_month(last) else min(end_of_day(parse_day(last)), now)
    if start > end:
        raise InputError(
            Message(
                "the period starts on {first}, after it ends on {last}",
                first=day_of(start),
                last=day_of(end),
            )
        )
    return Period(f"{day_of(start)}_{day_of(end)}", start, end)


def _is_month(text: str) -> bool:
    return _MONTH.fullmatch(fold(text).strip()) is not None


def quarters_with_history(store: Store) -> list[str]:
    """Newest first."""
    with store.reading() as connection:
        first = connection.scalar(select(func.min(t.spans.c.starts)))
    if first is None:
        return []
    now = store.clock.now()
    since = day_of(datetime.fromtimestamp(first, UTC))
    return [quarter.label for quarter in reversed(periods("quarter", since, day_of(now), now))]
