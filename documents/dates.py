"""Hijri and Gregorian dates in running text, in either digit style."""

import datetime
import re
from datetime import date
from functools import cache
from typing import Literal, NamedTuple

from documents.arabic import fold
from documents.arabic.months import months


class FoundDate(NamedTuple):
    start: int
    end: int
    date: datetime.date  # Gregorian; the first of the month when no day is printed
    calendar: Literal["gregorian", "hijri"]
    has_day: bool = True
    # 03/04/2025 is read day first, as in Saudi Arabia. This is its other reading.
    alternative: datetime.date | None = None


_YEAR = r"(?P<year>(?:1[349]|20)\d\d)(?!\d)"
_ERA = r"(?: ?(?:هجري|ميلادي|ه|م|ah|h)(?!\w))?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_SLASH = r" ?[-/.\\] ?"
_GAP = r"[ ,،/.-]{1,3}"
_ANY_YEAR = re.compile(r"\d{4}")
_REACH = 60  # characters either side of a year


@cache
def _forms() -> list[re.Pattern[str]]:
    names = "|".join(sorted(months(), key=len, reverse=True))
    month, number = f"(?P<month>{names})", r"(?P<month>\d\d?)"
    forms = (
        rf"{_YEAR}{_SLASH}{number}{_SLASH}{_DAY}(?!\d)",
        rf"{_DAY}{_SLASH}{number}{_SLASH}{_YEAR}",
        rf"\b{month}{_GAP}{_DAY}{_GAP}{_YEAR}",
        rf"(?:{_DAY}[ ,،/.-]{{0,3}}(?:من |of )?(?:شهر )?|\b[وبل]??){month}"
        rf"(?: ?[/(-] ?(?:{names})\)?)?{_GAP}(?:(?:من )?ل?(?:عام|سنه) )?{_YEAR}",
        rf"{_YEAR}[ ,،/-]{{1,2}}{month}\b(?!{_GAP}\d)",
        # 07/2026. With one digit it is as likely the number of a decree.
        rf"(?<![/.-])(?<!رقم )(?<!رقم \()(?P<month>0\d|1[0-2])/{_YEAR}(?![/.-]\d)",
    )
    return [re.compile(rf"(?<!\d){form}{_ERA}") for form in forms]


def find_dates(text: str) -> list[FoundDate]:
    """Every date in order, with its span in `text`."""
    found: list[FoundDate] = []
    for year in _ANY_YEAR.finditer(text):
        start = max(year.start() - _REACH, found[-1].end if found else 0)
        if start <= year.start() and (dated := _date_around(text, start, year.start())):
            found.append(dated)
    return found


def _date_around(text: str, start: int, year_at: int) -> FoundDate | None:
    letters = [
        (letter, n)
        for n in range(start, min(year_at + _REACH, len(text)))
        for letter in fold(text[n])
    ]
    folded = "".join(letter for letter, _ in letters)
    for form in _forms():
        for match in form.finditer(folded):
            if letters[match.start("year")][1] == year_at:
                end = letters[match.end() - 1][1] + 1
                return _interpret(match, letters[match.start()][1], end + text.startswith("ـ", end))
    return None


def _interpret(match: re.Match[str], start: int, end: int) -> FoundDate | None:
    printed_day = match.groupdict().get("day")
    year, day = int(match["year"]), int(printed_day or 1)
    month = months().get(match["month"]) or int(match["month"])
    either_way = (
        printed_day and match["month"].isdecimal() and match.start("day") < match.start("year")
    )
    readings = [_day(year, month, day), _day(year, day, month) if either_way else None]
    valid = list(dict.fromkeys(filter(None, readings)))
    if not valid:
        return None
    other = valid[1] if len(valid) > 1 else None
    return FoundDate(
        start, end, valid[0], "hijri" if year < 1500 else "gregorian", bool(printed_day), other
    )


def _day(year: int, month: int, day: int) -> date | None:
    try:
        if year >= 1500:
            return date(year, month, day)
        from hijridate import Hijri

        # Other Hijri calendars give some months a thirtieth day that Umm al-Qura does not.
        first = Hijri(year, month, 1).to_gregorian().toordinal()
        return date.fromordinal(first + day - 1) if 1 <= day <= 30 else None
    except (ValueError, OverflowError):
        return None
