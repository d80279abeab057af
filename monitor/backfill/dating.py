"""Questioning the date that a person gives a copy, before it enters the history."""

from datetime import date, datetime, timedelta

from hijridate import Gregorian

from documents.dates import find_dates
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message
from monitor.i18n.typed_dates import day_of

_OLDEST_LIKELY = timedelta(days=15 * 365)
_LIKELY_LEAD = timedelta(days=5 * 365)  # a slip in the tens is ten years; a plan is a few


class UnlikelyDate(InputError):
    """The person may still say that it is right."""


def question_date(at: datetime, document: Document | None, now: datetime) -> None:
    day, today = day_of(at), day_of(now)
    if today - day > _OLDEST_LIKELY:
        raise _doubt(day, Message("it is over 15 years ago"))
    printed = (found.date for found in find_dates(document.text if document else ""))
    if later := [each for each in printed if day + _LIKELY_LEAD < each <= today]:
        why = Message("the text itself mentions {day}", day=max(later))
        raise _doubt(day, why)


def _doubt(day: date, why: Message) -> UnlikelyDate:
    return UnlikelyDate(
        Message(
            "the date {day} (Hijri {hijri}) is unlikely: {why}. "
            "Correct it, or confirm that it is right",
            day=day,
            hijri=Gregorian.fromdate(day).to_hijri().isoformat(),
            why=why,
        )
    )
