"""The commonest words of the sites' latest Arabic policies."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from documents.arabic import words
from monitor.research.exports.dictionary import Record
from monitor.settings.sectors import ALL

MOST_WORDS = 1000  # of each sector


class _Vocabulary(dict[str, bytes]):
    """From a token to the packed numbers of its folded words, which NumPy can count."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def __missing__(self, token: str) -> bytes:
        folded = (word for word in words(token) if not word.isdigit())
        numbers = [self.numbers.setdefault(word, len(self.numbers)) for word in folded]
        return self.setdefault(token, array("i", numbers).tobytes())


class _Tally:
    def __init__(self) -> None:
        self._totals = np.zeros((2, 0), np.int64)  # uses and policies, by word
        self._as_first_seen: list[int] = []  # which settles ties

    def add(self, said: NDArray[np.intc]) -> None:
        if said.max(initial=0) >= self._totals.shape[1]:
            self._totals = np.pad(self._totals, ((0, 0), (0, said.max(initial=0) + 1)))
        self._as_first_seen += dict.fromkeys(said[self._totals[0, said] == 0].tolist())
        numbers, uses = np.unique(said, return_counts=True)
        self._totals[0, numbers] += uses
        self._totals[1, numbers] += 1

    def totals(self) -> list[Counter[int]]:
        seen = self._as_first_seen
        return [
            Counter(dict(zip(seen, row, strict=True))) for row in self._totals[:, seen].tolist()
        ]


class WordCounts:
    def __init__(self) -> None:
        self._vocabulary = _Vocabulary()
        self._sectors: dict[str, _Tally] = defaultdict(_Tally)

    def add(self, sector: str, text: str) -> None:
        packed = b"".join(map(self._vocabulary.__getitem__, text.split()))
        self._sectors[sector].add(np.frombuffer(packed, np.intc))

    def records(self, with_all: bool) -> Iterator[Record]:
        totals = {name: tally.totals() for name, tally in self._sectors.items()}
        if with_all and totals:
            together = [sum(each, Counter[int]()) for each in zip(*totals.values(), strict=True)]
            totals = {ALL: together} | totals
        spelling = list(self._vocabulary.numbers)
        for sector, (uses, policies) in totals.items():
            for n, count in uses.most_common(MOST_WORDS):
                yield {
                    "sector": sector,
                    "word": spelling[n],
                    "count": count,
                    "policies": policies[n],
                }
