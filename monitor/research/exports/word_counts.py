"""The commonest words of the sites' latest Arabic policies."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from documents.arabic import words
from monitor.research.exports.dictionary import Record
from monitor.settings.sectors import ALL

MOST_WORDS = 1000  # of each sector


@lru_cache(maxsize=200_000)
def _folded(token: str) -> list[str]:
    return [word for word in words(token) if not word.isdigit()]


def _words_of(tokens: Counter[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for token, count in tokens.items():
        for word in _folded(token):
            counts[word] += count
    return counts


class WordCounts:
    def __init__(self) -> None:
        self._tokens: dict[str, Counter[str]] = defaultdict(Counter)
        self._policies: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, sector: str, text: str) -> None:
        tokens = text.split()
        self._tokens[sector].update(tokens)
        self._policies[sector].update(set(chain.from_iterable(map(_folded, set(tokens)))))

    def records(self, with_all: bool) -> Iterator[Record]:
        by_sector = {sector: _words_of(tokens) for sector, tokens in self._tokens.items()}
        uses, policies = (
            ({ALL: sum(counts.values(), Counter())} if with_all else {}) | counts
            for counts in (by_sector, self._policies)
        )
        for sector, counts in uses.items():
            for word, count in counts.most_common(MOST_WORDS):
                yield {
                    "sector": sector,
                    "word": word,
                    "count": count,
                    "policies": policies[sector][word],
                }
