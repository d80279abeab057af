"""Mending what a PDF does to words: letters that stand for others, and spaces that are lost."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import islice, product
from pathlib import Path

from documents.arabic.folding import fold, has_arabic

Swap = tuple[str, str]  # the letter in the text, and the one that it stands for

WORD = re.compile(r"[^\s.,:;!?،؛؟()\[\]«»\"“”/|–—-]+")
_SHORTEST = 4  # letters; most changes to a shorter word make another word
_LONGEST = 14
_FEWEST_WORDS = 4  # distinct ones that a swap must explain
_LEAST_SHARE = 0.015  # of the text's distinct words
# At the ends of a word these letters stand for each other by grammar: يجمع, تجمع; حقك, حقه.
_PREFIX_LETTERS = set("وفبلكسانيتم")
_ENDING_LETTERS = set("هكاينت")
_PREFIX_REACH = 2
_MOST_SPELLINGS = 64  # tried for one word


def swapped_letters(text: str) -> set[Swap]:
    """The swaps that would each turn many unknown words into common ones."""
    found = {word for word in WORD.findall(fold(text)) if has_arabic(word)}
    unknown = (word for word in found - _common() if _SHORTEST <= len(word) <= _LONGEST)
    explained = Counter(swap for word in unknown for swap in set(_swaps_for(word)))
    least = max(_FEWEST_WORDS, _LEAST_SHARE * len(found))
    return {swap for swap, count in explained.items() if count >= least}


def respelt(word: str, swaps: Set[Swap], seen: Set[str]) -> str:
    """`word` with swaps undone, if it is then among the folded words `seen`, or a common one."""
    choices = [[each, *sorted(right for wrong, right in swaps if wrong == each)] for each in word]
    spellings = ["".join(letters) for letters in islice(product(*choices), _MOST_SPELLINGS)]
    likely = (each for known in (seen, _common()) for each in spellings if fold(each) in known)
    return next(likely, word)


def rejoined(pieces: Sequence[str]) -> str:
    """Pieces with a slight gap between them are one word, unless they are common words apart."""
    if len(pieces) > _LONGEST or _is_common("".join(pieces)):
        return "".join(pieces)
    for cut in range(len(pieces) - 1, 0, -1):
        head, rest = "".join(pieces[:cut]), pieces[cut:]
        starts = ("".join(rest[:n]) for n in range(1, len(rest) + 1))
        if _is_common(head) and any(map(_is_common, starts)):
            return f"{head} {rejoined(rest)}"
    return "".join(pieces)


def _is_common(word: str) -> bool:
    return fold(word) in _common()


def _swaps_for(word: str) -> Iterator[Swap]:
    for n, letter in enumerate(word):
        for other in _letters_by_context().get((word[:n], word[n + 1 :]), ()):
            pair = {letter, other}
            at_start = n < _PREFIX_REACH and pair <= _PREFIX_LETTERS
            if not at_start and not (n == len(word) - 1 and pair <= _ENDING_LETTERS):
                yield letter, other


@cache
def _common() -> frozenset[str]:
    lines = Path(__file__).with_name("common_words.txt").read_text("utf-8").splitlines()
    return frozenset(" ".join(lines[1:]).split())


@cache
def _letters_by_context() -> dict[tuple[str, str], str]:
    letters: dict[tuple[str, str], str] = defaultdict(str)
    for word in _common():
        for n, letter in enumerate(word):
            letters[word[:n], word[n + 1 :]] += letter
    return letters
