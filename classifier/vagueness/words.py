"""Words with their places, and the stems by which they are looked up."""

import re
from collections.abc import Container, Iterator

from documents.arabic.affixes import (
    CONJUNCTIONS,
    PRONOUNS,
    after_conjunctions,
    without_article,
    without_ending,
    without_prefix,
)

_MARKS = "\u0610-\u061a\u064b-\u065f\u0670\u0300-\u036f\u00ad\u200c\u200d"
TOKEN = re.compile(
    rf"[ء-ي]++(?= )|[^\W_]+(?:[{_MARKS}]+[^\W_]*)*|[^\w\s\u200b-\u200f\u202a-\u202e*]|\n"
)
_PREFIXES = after_conjunctions(("", "ال", "ب", "بال", "ل", "لل", "ك", "كال", "س"))
_ENDINGS = [ending for pronoun in PRONOUNS for ending in ((pronoun, ""), ("ت" + pronoun, "ه"))]
_ITALIAN_ENDING = re.compile(r"(?<=...)(?:h?[ie]|i?[ao])$")
_ENGLISH_ENDING = re.compile(r"(?<=...)(?:ies|y|(?<!clud)ing|ed|es|e|(?<!s)s)$")


def stem(word: str, language: str, known: Container[str] = ()) -> str:
    """The stem of a folded word. Arabic affixes are ambiguous, so a `known` reading wins."""
    if word.isascii() or language != "ar":
        return (_ITALIAN_ENDING if language == "it" else _ENGLISH_ENDING).sub("", word)
    return next(
        (reading for reading in _readings(word) if reading in known), None
    ) or without_article(word)


def _readings(word: str) -> Iterator[str]:
    for rest in without_prefix(word, _PREFIXES):
        prefix = word.removesuffix(rest)
        if len(rest) > 2 or (len(rest) == 2 and prefix in CONJUNCTIONS):
            yield rest
        if not prefix.endswith(("ال", "لل")):
            yield from (core for core in without_ending(rest, _ENDINGS) if len(core) > 2)
