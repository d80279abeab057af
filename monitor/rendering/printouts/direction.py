"""Which way each piece of a text runs."""

import re
from collections.abc import Iterator
from unicodedata import bidirectional

from monitor.i18n.formatter import LEFT_TO_RIGHT

# What `Formatter.ltr` has marked.
MARKED = re.compile(f"({LEFT_TO_RIGHT}[^{LEFT_TO_RIGHT}]*{LEFT_TO_RIGHT})")
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "B": "\n"}
# Letters of the other direction take with them what lies between, and the digits that follow.
_AGAINST = {True: re.compile("L(?:[^R\n]*[L9])?"), False: re.compile("R(?:[^L\n]*[R9])?")}


def begins_right_to_left(text: str) -> bool:
    """As a form's field shows what is typed in it."""
    return next((each for each in _classes(text) if each in "LR"), "L") == "R"


def runs(text: str, right_to_left: bool) -> Iterator[tuple[str, bool]]:
    """Pieces of a paragraph, each with its direction. None holds a letter of the other one."""
    for place, piece in enumerate(MARKED.split(text)):
        yield from (run for run in _runs(piece, right_to_left and not place % 2) if run[0])


def _runs(text: str, right_to_left: bool) -> Iterator[tuple[str, bool]]:
    done = 0
    for found in _AGAINST[right_to_left].finditer(_classes(text)):
        start, end = found.span()
        inner = text[start:end]
        end += text[end : end + 1] == ")" and inner.count("(") > inner.count(")")
        yield text[done:start], right_to_left
        yield text[start:end], not right_to_left
        done = end
    yield text[done:], right_to_left


def _classes(text: str) -> str:
    return "".join(_CLASSES.get(bidirectional(letter), " ") for letter in text)
