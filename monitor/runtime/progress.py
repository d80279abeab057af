"""How long work tells its caller where it is."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# Given a label, yields `report(done, total)`.
Progress = Callable[[str], AbstractContextManager[Callable[[int, int], None]]]


def silent(label: str) -> AbstractContextManager[Callable[[int, int], None]]:
    return nullcontext(lambda done, total: None)
