"""Words as terms that laws share, whatever their language and their names for things."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

import Stemmer

from documents.arabic import has_arabic, words
from documents.arabic.affixes import without_ending, without_prefix

Phrase = tuple[str, ...]

_PREFIXES = ("", "و", "ال", "وال", "ب", "ل", "ف", "بال", "لل")
_PREFIXES_OF_TWO = ("وب", "ول", "ولل", "وبال", "كال", "فل")
# An ending, and what stands in its place in the dictionary form.
_ENDINGS = (
    *((ending, "") for ending in ("", "ه", "ا", "ها", "هم", "ات", "ين", "ون", "ي", "يه", "يا")),
    *((ending, "ه") for ending in ("ته", "تها", "تهم", "ات", "اته", "اتها", "اتهم")),
    *((ending, "") for ending in ("اته", "اتها", "اتهم", "يها", "هما")),
)


def entries(name: str) -> Iterator[tuple[str, str]]:
    """The `key: value` lines of one of this package's data files."""
    text = (files("classifier.laws") / "data" / name).read_text(encoding="utf-8")
    for line in text.splitlines():
        if line and not line.startswith("#"):
            key, _, value = line.partition(": ")
            yield key, value


def terms(text: str) -> list[str]:
    """English stems, through the glossary. An Arabic word that it lacks stays, as its own stem."""
    glossary, stems = _glossary(), [_stem(word) for word in words(text) if _is_word(word)]
    found: list[str] = []
    start = 0
    while start < len(stems):
        phrase: Phrase = (stems[start],)
        for length in _phrase_lengths().get(stems[start], ()):
            if (longer := tuple(stems[start : start + length])) in glossary:
                phrase = longer
        found += glossary.get(phrase, phrase)
        start += len(phrase)
    return found


@cache
def _glossary() -> dict[Phrase, Phrase]:
    def stems(text: str) -> Phrase:
        return tuple(map(_stem, words(text)))

    return {
        stems(wording): stems(term)
        for term, wordings in entries("glossary.txt")
        for wording in wordings.split(", ")
    }


@cache
def _phrase_lengths() -> dict[str, range]:
    """For each word that opens a phrase, the lengths worth trying."""
    phrases = sorted((phrase for phrase in _glossary() if len(phrase) > 1), key=len)
    return {phrase[0]: range(2, len(phrase) + 1) for phrase in phrases}


@cache
def _arabic_headwords() -> set[str]:
    wordings = (words(w) for _, line in entries("glossary.txt") for w in line.split(", "))
    return {wording[0] for wording in wordings if len(wording) == 1}


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # A stemmer may not be shared between threads, and costs almost nothing to make.
    return _arabic_stem(word) if has_arabic(word) else Stemmer.Stemmer("english", 0).stemWord(word)


def _arabic_stem(word: str) -> str:
    """The longest headword that `word` is a form of, or else `word` less its usual affixes."""
    if word in _arabic_headwords():
        return word
    bare = without_prefix(word, _PREFIXES + _PREFIXES_OF_TWO)
    bare += ["ي" + form[1:] for form in bare if form.startswith("ت")]  # a verb's feminine
    forms = [form for rest in bare for form in without_ending(rest, _ENDINGS, shortest=2)]
    if known := [form for form in forms if form in _arabic_headwords()]:
        return max(known, key=len)
    return min((form for form in forms if len(form) >= 3), key=len, default=word)


def _is_word(word: str) -> bool:
    return len(word) > 1 and not word.isdigit()
