"""What a network is told about each word. It learns wording; values are computed for it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from documents.arabic import fold
from documents.arabic.periods import periods
from documents.arabic.places import places

# The law's deadlines in days: for a leak, for a request, and for a request with its extension.
_DEADLINES = (3, 31, 62)
_ROUNDING = 1.04  # 52 weeks and a year are the same period
_MOST_WORDS = 600  # a network reads fewer
_WORD = re.compile(r"\S+")


class Mark(IntEnum):
    """The networks were trained on these numbers."""

    NONE = 0
    SUBJECT = 1
    CONTEXT = 2
    OLD_KEPT = 3
    OLD_CHANGED = 4
    NEW_KEPT = 5
    NEW_CHANGED = 6
    IN_THE_KINGDOM = 7
    ABROAD = 8
    WITHIN_3_DAYS = 9
    WITHIN_A_MONTH = 10
    WITHIN_2_MONTHS = 11
    OVER_2_MONTHS = 12
    AS_LONG = 13
    SHORTER = 14
    LONGER = 15


class MarkedWord(NamedTuple):
    text: str  # folded
    value: Mark = Mark.NONE  # of a place or a period
    days: float = 0
    change: Mark = Mark.NONE
    trend: Mark = Mark.NONE  # of a period, against the other version's


@lru_cache(maxsize=4096)
def marked(text: str) -> tuple[MarkedWord, ...]:
    text = fold(text)
    values: dict[int, tuple[Mark, float]] = {}
    for place in places(text):
        values[place.end - 1] = Mark.ABROAD if place.is_abroad else Mark.IN_THE_KINGDOM, 0
    for period in periods(text):
        days = period.days * 7 / 5 if period.working else period.days
        values[period.end - 1] = Mark(Mark.WITHIN_3_DAYS + bisect_left(_DEADLINES, days)), days
    return tuple(
        MarkedWord(word[0], *next((values[n] for n in range(*word.span()) if n in values), ()))
        for word in _WORD.finditer(text)
    )


def with_trends(
    old: Sequence[MarkedWord], new: Sequence[MarkedWord]
) -> tuple[list[MarkedWord], list[MarkedWord]]:
    """Each period, and the one that took its place, marked with how the two compare."""
    old, new = list(old)[:_MOST_WORDS], list(new)[:_MOST_WORDS]
    before, after = ([n for n, word in enumerate(words) if word.days] for words in (old, new))
    # Periods that stayed the same are paired first, wherever they stand, and the rest in order.
    for only_same in (True, False):
        for was in list(before):
            fitting = [n for n in after if not only_same or _same(old[was].days, new[n].days)]
            for now in fitting[:1]:
                trend = _trend(old[was].days, new[now].days)
                old[was], new[now] = old[was]._replace(trend=trend), new[now]._replace(trend=trend)
                before.remove(was)
                after.remove(now)
    return old, new


def _same(one: float, other: float) -> bool:
    return one / _ROUNDING <= other <= one * _ROUNDING


def _trend(was: float, now: float) -> Mark:
    return Mark.AS_LONG if _same(was, now) else Mark.LONGER if now > was else Mark.SHORTER
