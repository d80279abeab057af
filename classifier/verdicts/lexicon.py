"""Arabic words as stems, and the concepts that they stand for in a privacy policy."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from documents.arabic import fold
from documents.arabic.affixes import (
    NOUN_PREFIXES,
    PRONOUNS,
    after_conjunctions,
    light_stem,
    without_ending,
    without_prefix,
)

DATA = Path(__file__).parents[1] / "data"
CONCEPTS_FILE = DATA / "concepts.txt"

_TOKEN = re.compile(r"[ء-ي]+|[a-z0-9][a-z0-9._+@/:-]*|[^\W\d_]+")
_SPACED_PHONE = re.compile(r"(?<![\d/-])(?:\+ ?\d|[089])(?:[ ()-]{0,2}[\dx]){8,}")
_HIDDEN_ADDRESS = "email protected"  # what Cloudflare leaves without its script
_VERB_PREFIXES = ("ن", "ي", "ت", "ا", "سن", "سي", "ست", "لن", "لي", "لت")
_DIALECT_PREFIXES = ("بن", "بي", "بت", "هن", "حن")
_PREFIXES = sorted(after_conjunctions(NOUN_PREFIXES + _VERB_PREFIXES + _DIALECT_PREFIXES), key=len)
# What a word may end in, and what its stem then ends in.
_SUFFIXES = (
    [(ending, "") for ending in ("", *PRONOUNS, "ات", "ين", "ون", "وا", "ي", "ت", "ا")]
    + [("ت" + pronoun, "ه") for pronoun in PRONOUNS]
    + [(plural + pronoun, "") for plural in ("ات", "ي") for pronoun in PRONOUNS]
    + [(doer + done, "") for doer in ("نا", "و", "ون") for done in ("ه", "ها", "ك", "كم")]
)
_WE_VERB = re.compile(r"[وف]?س?ن")
_NOUN_IN_N = re.compile(
    r"[وف]?(?:سن[هتوي]|سند|نظام|نقل|نسخ|نموذج|نماذج|نشر|نهاي|نفاذ|نزاع|ناقص|نقر)"
)


class Word(NamedTuple):
    text: str
    stem: str
    concepts: tuple[str, ...]


def _mark(token: str) -> str:
    """Addresses and numbers become marks of their kind."""
    token = token.rstrip("._+/:-")
    if "@" in token:
        return "xmail"
    if token[0].isdigit():
        return "xyear" if re.search(r"(?<!\d)(?:14|20)\d\d(?!\d)", token) else "xnumber"
    return "xurl" if "." in token else token


def analyse(text: str) -> list[Word]:
    """Each word of `text`, folded. The concepts of a phrase go to its last word."""
    text = _SPACED_PHONE.sub(" xphone ", fold(text)).replace(_HIDDEN_ADDRESS, "xmail")
    words = list(map(word_of, _TOKEN.findall(text)))
    stems, phrases = [word.stem for word in words], _entries()[1]
    for n, concepts in enumerate(map(phrases.get, pairwise(stems)), 1):
        if concepts:
            words[n] = Word(words[n].text, stems[n], words[n].concepts + concepts)
    return words


@lru_cache(maxsize=100_000)
def word_of(token: str) -> Word:
    token = _mark(token) if token.isascii() else token
    stems = _entries()[0]
    stem = _listed_stem(token, stems)
    if stem is None:
        return Word(token, light_stem(token), ())
    concepts = stems[stem]
    if concepts and _WE_VERB.match(token) and not _NOUN_IN_N.match(token):
        concepts += ("we",)
    elif concepts and token.endswith(("ك", "كم")) and not stem.endswith(("ك", "كم")):
        concepts += ("your",)
    return Word(token, stem, concepts)


def concept_number(concept: str) -> int:
    return _concept_numbers()[concept]


@cache
def _concept_numbers() -> dict[str, int]:
    named = {name for table in _entries() for concepts in table.values() for name in concepts}
    return {concept: number for number, concept in enumerate(sorted(named | {"your"}))}


def _listed_stem(token: str, stems: dict[str, tuple[str, ...]]) -> str | None:
    if token in stems:
        return token
    if token[0] in "وف" and token[1:] in stems:
        return token[1:]
    bodies = without_prefix(token, _PREFIXES)
    candidates = (stem for body in bodies for stem in without_ending(body, _SUFFIXES))
    listed = [stem for stem in candidates if stem in stems and (len(stem) > 2 or stem == "حق")]
    return max(listed, key=len, default=None)


@cache
def _entries() -> tuple[dict[str, tuple[str, ...]], dict[tuple[str, ...], tuple[str, ...]]]:
    stems: dict[str, tuple[str, ...]] = {}
    phrases: dict[tuple[str, ...], tuple[str, ...]] = {}
    for line in fold(CONCEPTS_FILE.read_text(encoding="utf-8")).splitlines():
        if line.startswith("#"):
            continue
        concept, _, entries = line.partition(":")
        for entry in entries.split():
            if "_" in entry:
                parts = tuple(entry.split("_"))
                phrases[parts] = (*phrases.get(parts, ()), concept)
                stems |= {part: () for part in parts if part not in stems}
            else:
                stems[entry] = tuple(filter(None, dict.fromkeys([*stems.get(entry, ()), concept])))
    return stems, phrases
