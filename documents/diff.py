"""What changed between two texts, word by word."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rapidfuzz.distance import LCSseq

from documents.arabic import fold
from documents.wording import letters_of

Kind = Literal["same", "removed", "added"]


class Piece(NamedTuple):
    kind: Kind
    text: str


_TOKEN = re.compile(r"\s*\S+\s*|\s+")
_PUNCTUATION = ".,،:؛;!?؟()[]«»\"'“”"
_MOST_COMPARISONS = 400_000_000  # pairs of words; the comparison keeps a bit for each
_LEAST_ALIKE = 0.25  # below this share, the words that two passages share are chance


def word_diff(old: str, new: str) -> list[Piece]:
    """The `same` and `added` pieces, joined, are `new`.

    A change of spelling, punctuation or spacing alone counts as the same.
    """
    if _say_the_same(old, new):
        return [Piece("same", new)] if new else []
    pieces = (
        piece
        for same, before, after in _runs(old.splitlines(True), new.splitlines(True))
        for piece in ([Piece("same", after)] if same else _diff_passage(before, after))
        if piece.text
    )
    return [
        Piece(kind, "".join(piece.text for piece in run))
        for kind, run in groupby(pieces, key=lambda piece: piece.kind)
    ]


def _diff_passage(old: str, new: str) -> Iterator[Piece]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    runs = _runs(before, after) if len(before) * len(after) <= _MOST_COMPARISONS else []
    shared = sum(len(text) for same, _, text in runs if same)
    if shared <= _LEAST_ALIKE * min(len(old), len(new)):
        runs = [(False, old, new)]
    for same, removed, added in runs:
        if not same:
            yield Piece("removed", removed)
        yield Piece("same" if same else "added", added)


def _runs(old: Sequence[str], new: Sequence[str]) -> list[tuple[bool, str, str]]:
    """Stretches that match and stretches that do not, in turn, each with its old and new text."""
    numbers: dict[str, int] = {}
    keys = [[numbers.setdefault(_key(unit), len(numbers)) for unit in side] for side in (old, new)]
    runs = []
    for same, group in groupby(LCSseq.opcodes(*keys), key=lambda step: step.tag == "equal"):
        steps = list(group)
        before = old[steps[0].src_start : steps[-1].src_end]
        after = new[steps[0].dest_start : steps[-1].dest_end]
        texts = "".join(before), "".join(after)
        runs.append((same or _say_the_same(*texts), *texts))
    return runs


def _say_the_same(old: str, new: str) -> bool:
    return letters_of(fold(old)) == letters_of(fold(new))


def _key(unit: str) -> str:
    return " ".join(fold(unit).split()).strip(_PUNCTUATION)
