"""Slowing down anyone who guesses passwords."""

import threading
from datetime import datetime, timedelta
from typing import NamedTuple

from monitor.runtime.clock import Clock

WINDOW = timedelta(minutes=15)
# The limit on a name alone is the highest, so that one stranger cannot lock its owner out.
_BY_NAME_AND_ADDRESS, _BY_ADDRESS, _BY_NAME = 5, 20, 50


class _Attempt(NamedTuple):
    at: datetime
    name: str
    address: str


class Attempts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._recent: list[_Attempt] = []

    def admit(self, name: str, address: str) -> bool:
        """An attempt counts before its password is checked, so guessing at once gains nothing."""
        now = self._clock.now()
        with self._lock:
            self._recent = [each for each in self._recent if now - each.at < WINDOW]
            names = [each.name for each in self._recent if each.address == address]
            admitted = (
                names.count(name) < _BY_NAME_AND_ADDRESS
                and len(names) < _BY_ADDRESS
                and sum(each.name == name for each in self._recent) < _BY_NAME
            )
            if admitted:
                self._recent.append(_Attempt(now, name, address))
            return admitted

    def forgive(self, name: str, address: str) -> None:
        with self._lock:
            self._recent = [each for each in self._recent if each[1:] != (name, address)]
