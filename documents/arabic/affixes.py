"""Taking prefixes and endings off folded Arabic words.

Affixes are ambiguous, so a word has several readings. Each caller picks among them by its own
vocabulary.
"""

import re
from collections.abc import Iterable

# An ending, and what stands in its place in the dictionary form: "حمايتها" is "حمايه".
Ending = tuple[str, str]

CONJUNCTIONS = ("", "و", "ف")
NOUN_PREFIXES = ("", "ال", "ب", "ل", "بال", "لل", "كال")
PRONOUNS = ("ه", "ها", "هم", "ك", "كم", "نا")
ARTICLE = "[وف]?(?:[بك]?ال|لل)"  # a pattern, with the particles that may stand before it

_ARTICLE = re.compile(rf"^{ARTICLE}(?=...)")
_LIGHT_STEM = re.compile(
    rf"(?:{ARTICLE}|و(?=...))?(.{{3,}}?)(?:(?:ات|ت)?(?:{'|'.join(PRONOUNS)})|ات|ين|ون|يه|ي)?"
)
_NO_PART_OF_A_ROOT = re.compile(r"^[سلب]?[اينتم](?:ست)?(?=...)|[هت]$|[اويءئؤ]")


def after_conjunctions(prefixes: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(first + rest for first in CONJUNCTIONS for rest in prefixes)


def without_prefix(word: str, prefixes: Iterable[str]) -> list[str]:
    """What is left of `word` by each prefix that it has, in their order."""
    return [word[len(prefix) :] for prefix in prefixes if word.startswith(prefix)]


def without_ending(word: str, endings: Iterable[Ending], shortest: int = 0) -> list[str]:
    """The dictionary forms that `word` may have, if `shortest` of its letters must stay."""
    return [
        word.removesuffix(ending) + restored
        for ending, restored in endings
        if word.endswith(ending) and len(word) - len(ending) >= shortest
    ]


def without_article(word: str) -> str:
    return _ARTICLE.sub("", word)


def light_stem(word: str) -> str:
    """For a word that no vocabulary lists: itself, less its commonest affixes."""
    return found[1] if (found := _LIGHT_STEM.fullmatch(word)) else word


def rough_root(stem: str) -> str:
    """What a verb and its nouns mostly share: "نحذف", "حذف" and "محذوف" all give "حذف"."""
    return _NO_PART_OF_A_ROOT.sub("", stem)


def is_yours(word: str, stem: str) -> bool:
    """Whether `word` ends in a "your" that is no part of its stem."""
    return word.endswith(("ك", "كم")) and not word.endswith(stem)
