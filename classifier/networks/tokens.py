"""Marked words as the numbers that a network reads."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from classifier.networks.marks import Mark, MarkedWord

Tokens = NDArray[np.int16]  # a row for each: its piece, then its four marks
_LONGEST_PART = 190  # tokens


class Text(NamedTuple):
    """What a network is asked about, and all else that it may take into account."""

    context: tuple[MarkedWord, ...]
    subject: tuple[MarkedWord, ...]


class Tokeniser:
    def __init__(self, path: Path) -> None:
        self._pieces = SentencePieceProcessor(str(path))
        self._split = lru_cache(maxsize=50_000)(self._pieces.encode)

    def __call__(self, text: Text) -> Tokens:
        start = (self._pieces.bos_id(), Mark.CONTEXT, 0, 0, 0)
        parts = self._part(text.context, Mark.CONTEXT) + self._part(text.subject, Mark.SUBJECT)
        return np.array([start, *parts], np.int16)

    def _part(self, words: Sequence[MarkedWord], role: Mark) -> list[tuple[int, ...]]:
        rows: list[tuple[int, ...]] = [
            (piece, role, word.value, word.change, word.trend)
            for word in words[:_LONGEST_PART]
            for piece in self._split(word.text)
        ]
        return [*rows[:_LONGEST_PART], (self._pieces.eos_id(), role, 0, 0, 0)]
