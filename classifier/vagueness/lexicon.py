"""The phrases that name data or shape a list, and where they stand in a text.

data/lexicon_*.tsv has a line for each notion: its role, its kind of data, and its wordings.
Wordings are divided by `|`, and `{a,b}` stands for each of its alternatives.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import compress, count, product
from pathlib import Path
from typing import NamedTuple

from classifier.vagueness.words import TOKEN, stem
from documents.arabic import fold
from documents.arabic.affixes import is_yours, without_article

DATA = Path(__file__).parent / "data"
LANGUAGES = ("ar", "en", "it")
# "email address", "payment details", "usage data", "information".
NAMED = frozenset({"concrete", "group", "abstract"})
DATA_ROLES = NAMED | {"head"}
_LONGEST = 10  # tokens in a phrase
_AND = "و"  # on the front of a word, it ends the phrase before


class Notion(NamedTuple):
    role: str
    kind: str
    name: str  # its first wording, which stands for its synonyms


class Mark(NamedTuple):
    first: int  # tokens, as a slice
    last: int
    role: str
    kind: str
    name: str


class Marked(NamedTuple):
    text: str
    tokens: list[str]
    stems: list[str]
    marks: list[Mark]

    @property
    def yours(self) -> bool:
        """Whether some data is said to be the reader's."""
        for mark in self.marks:
            if mark.role in NAMED:
                around = slice(max(mark.first - 1, 0), mark.last + 2)
                stems = self.stems[around]
                if not _YOUR.isdisjoint(stems) or any(map(is_yours, self.tokens[around], stems)):
                    return True
        return False

    def places(self) -> list[tuple[int, int]]:
        return [token.span() for token in TOKEN.finditer(self.text)]


@dataclass(slots=True)
class _Node:
    """A phrase's beginning: what it means if it ends here, and the stems that may go on."""

    notion: Notion | None = None
    onward: dict[str, "_Node"] = field(default_factory=dict)


class Lexicon:
    def __init__(self, language: str) -> None:
        self.language = language
        self._fillers: set[str] = set()
        self._known: set[str] = set()
        self._root = _Node()
        self._stem = lru_cache(50_000)(self._stem_of)
        for notion, wording in _entries(language):
            self._add(
                notion, [stem(without_article(word), language) for word in TOKEN.findall(wording)]
            )

    def _add(self, notion: Notion, stems: list[str]) -> None:
        self._known.update(stems)
        if notion.role == "filler":
            self._fillers.update(stems)
            return
        node = self._root
        for word in (word for word in stems if word not in self._fillers):
            node = node.onward.setdefault(word, _Node())
        node.notion = node.notion or notion

    def mark(self, text: str) -> Marked:
        """The longest phrases, from left to right."""
        tokens = TOKEN.findall(text)
        stems = list(map(self._stem, tokens))
        marks: list[Mark] = []
        done = 0
        for first in compress(count(), map(self._root.onward.__contains__, stems)):
            if first >= done and (mark := self._at(tokens, stems, first)):
                marks.append(mark)
                done = mark.last
        return Marked(text, tokens, stems, marks)

    def _stem_of(self, token: str) -> str:
        return stem(fold(token), self.language, self._known)

    def _at(self, tokens: list[str], stems: list[str], first: int) -> Mark | None:
        node = self._root.onward[stems[first]]
        notion, last = node.notion, first + 1
        for n, word in enumerate(stems[last : first + _LONGEST] if node.onward else (), last):
            if word in node.onward and not (tokens[n][0] == _AND != word[0]):
                node = node.onward[word]
                if node.notion:
                    notion, last = node.notion, n + 1
            elif word not in self._fillers:
                break
        return notion and Mark(first, last, *notion)


_YOUR = frozenset({"your", "tuo", "tua", "tue", "suo", "sua", "sue", "بك", "بكم"})


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)


def _entries(language: str) -> Iterator[tuple[Notion, str]]:
    for line in (DATA / f"lexicon_{language}.tsv").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            role, kind, listed = line.split("\t")
            wordings = [one for pattern in fold(listed).split("|") for one in _expand(pattern)]
            notion = Notion(role, kind, wordings[0])
            yield from ((notion, wording) for wording in wordings)


def _expand(pattern: str) -> Iterator[str]:
    return map("".join, product(*(part.split(",") for part in re.split("[{}]", pattern))))
