"""Faults of the machine or the database, which are nobody's mistake and may pass."""

import errno
import time
from collections.abc import Callable

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_FIRST_REST_SECONDS, _LONGEST_REST_SECONDS = 1, 60


def is_full_disk(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in _NO_ROOM


def is_outside_fault(error: BaseException) -> bool:
    from sqlalchemy.exc import DBAPIError

    return isinstance(error, OSError | DBAPIError)


def cause_of(error: BaseException) -> str:
    """On one line, and without the statement and values that a database's error carries."""
    if (of_database := getattr(error, "orig", None)) is None:
        return str(error)
    first_line = str(of_database).strip().partition("\n")[0]
    hint = " (is the disk full?)" if first_line == "disk I/O error" else ""
    return f"the database says: {first_line}{hint}"


def keep_trying(work: Callable[[], object], tell: Callable[[str], None]) -> None:
    """Run `work` until it returns, resting longer after each outside fault in a row."""
    rest = _FIRST_REST_SECONDS
    while True:
        started = time.monotonic()
        try:
            work()
            return
        except Exception as error:
            if not is_outside_fault(error):
                raise
            if time.monotonic() - started > _LONGEST_REST_SECONDS:
                rest = _FIRST_REST_SECONDS
            tell(f"Interrupted, and trying again in {rest} s: {cause_of(error)}")
        time.sleep(rest)
        rest = min(rest * 2, _LONGEST_REST_SECONDS)
