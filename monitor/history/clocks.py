"""Mending the times of checks that were made while this machine's clock was wrong.

Live checks are stored in the order in which they were made, whatever time they bear.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from monitor.history.timeline import Check


def with_true_times(live: Sequence[Check]) -> list[Check]:
    """A check with a wrong time borrows one: the last if it saw nothing new, else the next."""
    if all(earlier.at <= later.at for earlier, later in pairwise(live)):
        return list(live)
    trusted = _in_step(live)
    mended: list[Check] = []
    for place, check in enumerate(live):
        following = trusted[bisect_right(trusted, place - 1)]
        if following != place:
            as_before = mended and mended[-1].wording == check.wording
            check = check._replace(at=(mended[-1] if as_before else live[following]).at)
            check = check._replace(is_retimed=True)
        mended.append(check)
    return mended


def may_be_retimed_again(checks: Sequence[Check]) -> bool:
    """Until more checks have followed the wrong ones than there were of those."""
    places = [place for place, check in enumerate(checks) if check.is_retimed]
    return bool(places) and len(checks) - places[-1] <= len(places) + 1


def _in_step(checks: Sequence[Check]) -> list[int]:
    """The places of the most checks whose times never go back, ending with the latest made."""
    ends: list[int] = []  # of the best run of each length
    previous: list[int | None] = []
    for place, check in enumerate(checks):
        length = bisect_right(ends, check.at, key=lambda end: checks[end].at)
        previous.append(ends[length - 1] if length else None)
        ends[length : length + 1] = [place]
    run = [len(checks) - 1]
    while (earlier := previous[run[-1]]) is not None:
        run.append(earlier)
    return run[::-1]
