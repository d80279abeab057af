"""Countries, blocs and well-known cities that a text names, from the Unicode CLDR's tables."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from documents.arabic.affixes import without_prefix
from documents.arabic.folding import Token, fold, tokens, words

Name = tuple[str, ...]

_PREFIXES = ("", "و", "ب", "ل", "وب", "ول")
_BEFORE_A_PLACE = re.compile(
    r"[وبل]?(?:في|الي|داخل|خارج|دوله|جمهوريه|مدينه|منطقه|محافظه|مملكه|قوانين|محاكم)"
)
_BETWEEN_PLACES = ("", "،", ",", "و", "او", "-", "–", "/")
_SHORTEST_CITY = 5  # letters; the tables' shorter cities are mostly ordinary words too
_LONGEST_NAME = 5  # words
_NO_PLACE = "-"


class Place(NamedTuple):
    code: str  # a country's ISO 3166 code; EU, EEA or GCC; or a region's UN M49 number
    start: int
    end: int

    @property
    def is_abroad(self) -> bool:
        return self.code != "SA"


class _Entry(NamedTuple):
    code: str
    is_also_a_word: bool = False


def places(text: str) -> list[Place]:
    """Each place in order, with its span in `text`. A name in Latin letters needs its capital."""
    said = tokens(text)
    named = [
        (Place(entry.code, said[at].start, said[stop - 1].end), entry, at)
        for entry, at, stop in _names_in(said)
        if entry.code != _NO_PLACE and not text[said[at].start].islower()
    ]
    return [
        place
        for n, (place, entry, at) in enumerate(named)
        if not entry.is_also_a_word
        or (at and _BEFORE_A_PLACE.fullmatch(said[at - 1].text))
        or said[at].text in ("بجده", "بمصر", "بقطر")
        or any(_are_listed(text, place, other) for other, _, _ in named[max(n - 1, 0) : n + 2])
    ]


def _are_listed(text: str, one: Place, other: Place) -> bool:
    between = text[min(one.end, other.end) : max(one.start, other.start)]
    return one != other and fold(between).strip() in _BETWEEN_PLACES


def _names_in(said: Sequence[Token]) -> Iterator[tuple[_Entry, int, int]]:
    at = 0
    while at < len(said):
        name = _name_at(said, at)
        if name:
            yield _entries()[name], at, at + len(name)
        at += len(name) or 1


def _name_at(said: Sequence[Token], at: int) -> Name:
    for first in _first_words(said[at].text):
        following = tuple(token.text for token in said[at + 1 : at + _LONGEST_NAME])
        for length in range(len(following), -1, -1):
            if (name := (first, *following[:length])) in _entries():
                return name
    return ()


@lru_cache(maxsize=20_000)
def _first_words(word: str) -> list[str]:
    """After "ل" the article loses its first letter: "للصين"."""
    forms = without_prefix(word, _PREFIXES)
    forms += ["ال" + rest for rest in without_prefix(word, ("لل", "ولل"))]
    return [form for form in forms if form in _openers()]


@cache
def _openers() -> set[str]:
    return {name[0] for name in _entries()}


@cache
def _entries() -> dict[Name, _Entry]:
    names = [*_cities(), *_territories(), *_own_names()]  # a later name overrules an earlier one
    return {tuple(words(name)): _Entry(code, name.endswith("?")) for name, code in names}


def _territories() -> Iterator[tuple[str, str]]:
    for language in ("ar", "en"):
        for code, name in Locale(language).territories.items():
            yield re.split(r" [-(]", name)[0], code


def _cities() -> Iterator[tuple[str, str]]:
    countries = get_global("zone_territories")
    for zone, names in Locale("ar").time_zones.items():
        city, code = names.get("city", ""), countries.get(zone, "001")
        if len(city) >= _SHORTEST_CITY and code not in ("001", "AQ"):
            yield city, code


def _own_names() -> Iterator[tuple[str, str]]:
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        code, _, names = line.partition(": ")
        if not line.startswith("#"):
            yield from ((name, code) for name in names.split(", "))
