"""Dates for people: Riyadh time, in either language and either calendar."""

from datetime import date, datetime
from functools import lru_cache

from babel.dates import format_date
from hijridate import Gregorian

from documents.messages import Message
from monitor.runtime.clock import RIYADH

_HIJRI = Message("{day} {month} {year} AH")
_QUARTER = Message("Q{quarter} {year}")


def day_in_words(moment: date, language: str, hijri: bool = False) -> str:
    day = moment.astimezone(RIYADH).date() if isinstance(moment, datetime) else moment
    return _day(day, language, hijri)


@lru_cache(maxsize=4096)
def _day(day: date, language: str, hijri: bool) -> str:
    return (hijri and hijri_in_words(day, language)) or format_date(day, "d MMM y", language)


def hijri_in_words(day: date, language: str) -> str | None:
    """None outside the years of the Umm al-Qura tables."""
    try:
        same_day = Gregorian.fromdate(day).to_hijri()
    except OverflowError:
        return None
    month = same_day.month_name("ar" if language == "ar" else "en")
    return _HIJRI.say(language, day=same_day.day, month=month, year=same_day.year)


@lru_cache(maxsize=4096)
def period_in_words(label: str, language: str) -> str:
    """From a label like 2024-01, 2024-Q1 or 2024."""
    year, _, part = label.partition("-")
    if part.startswith("Q"):
        return _QUARTER.say(language, quarter=part[1], year=year)
    return format_date(date(int(year), int(part), 1), "MMM y", language) if part else year
