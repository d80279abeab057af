"""When two documents are the same version.

A version is its letters and numbers, in order. Spelling variants, punctuation, spacing, the
division into blocks, list numbering, the bare title and a copyright year are no part of it.
"""

import hashlib
import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from documents.arabic import fold
from documents.dates import FoundDate, find_dates
from documents.document import Document
from documents.phrases import phrases
from documents.readers.blocks import ENUMERATOR, TICKS

_YEARS = re.compile(r"(?<!\d)(?:14|19|20)\d\d(?: ?[-–] ?\d{4})?(?!\d)")
# Punctuation counts inside a number or an address: 1.5 is not 15, nor a.b@x ab@x.
_BETWEEN_DIGITS = re.compile(r"(?<=\d)(?:[.,/:٫٬،]| ?[-‐-―−] ?)(?=\d)")
_ADDRESS = re.compile(r"(?<![a-z0-9._+-])[a-z0-9._+-]+@[a-z0-9.-]*[a-z]")
# A cross says "no" anywhere, and a tick in a table's cell says "yes". Elsewhere it is a bullet.
_CROSS = re.compile("[✗✘❌✖]")
_TICKED_CELL = re.compile(rf"\|[{TICKS}]")
_IGNORED = re.compile(r"[^\w%]+|_")
# A redesign may move the title into a picture or a menu, or print it twice.
_TITLE = re.compile(r"\A(?:(?:سياسه|اشعار|بيان)الخصوصيه|privacypolicy)+")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?(?:[ap]m|صباحا|مساء|ص|م)\b)?")
_WEEKDAY = re.compile(
    r"\b(?:السبت|الاحد|الاثنين|الثلاثاء|الاربعاء|الخميس|الجمعه|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)


def wording(document: Document) -> str:
    return _digest(block.text for block in document.blocks)


def wording_without_today(document: Document, today: date) -> str | None:
    """`wording` with the day of the fetch masked, or None if the document does not print it."""
    texts = [block.text for block in document.blocks]
    masked = [mask_today(text, today) for text in texts]
    return None if masked == texts else _digest(masked)


@lru_cache(maxsize=8192)  # the versions of a policy share most of their blocks
def essence(text: str) -> str:
    """What counts of one block's text."""
    text = fold(text).strip()
    if number := ENUMERATOR.match(text):
        text = text[number.end() :]
    if len(text) < 200 and phrases("noise", "copyright").search(text):
        text = _YEARS.sub("", text)
    return letters_of(text)


def letters_of(text: str) -> str:
    """A folded text, less the punctuation and spacing that change nothing."""
    if "@" in text:
        text = _ADDRESS.sub(lambda address: address[0].encode().hex(), text)
    text = _BETWEEN_DIGITS.sub("ǀ", text.replace("٪", "%")).replace(" ", "")
    if text.isalnum():
        return text
    return _IGNORED.sub("", _CROSS.sub("ǂ", _TICKED_CELL.sub("ǁ", text)))


def _digest(texts: Iterable[str]) -> str:
    letters = _TITLE.sub("", "".join(map(essence, texts)))
    return hashlib.sha256(letters.encode()).hexdigest()


def mask_today(text: str, today: date) -> str:
    printed = [found for found in find_dates(text) if _is_today(found, today)]
    for found in reversed(printed):
        text = f"{text[: found.start]} today {text[found.end :]}"
    return _WEEKDAY.sub("", _CLOCK.sub("", fold(text))) if printed else text


def _is_today(found: FoundDate, today: date) -> bool:
    """Within a day: the server has its own time zone, and Hijri calendars disagree by one."""
    readings = filter(None, (found.date, found.alternative))
    return found.has_day and any(abs((day - today).days) <= 1 for day in readings)
