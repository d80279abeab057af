"""What the linear model sees of a passage: features with names, and the numbers that they have.

A stored model knows a feature only by its number, which is made of its group and its hash.
"""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain, combinations, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifier.verdicts import cues
from classifier.verdicts.lexicon import CONCEPTS_FILE, Word, analyse, concept_number
from documents.sentences import Sentence

VERSION = 4  # raise it with any change to how features are made, and train again
NEAR = 5  # words between two concepts that are read as one phrase
SHORT = 9  # words; anything shorter leans on its heading
_CUE_VALUE = 0.24
_LETTER_RUN_SCALE = 1.5
_SMALL_GROUP_DAMPING = 8  # features added to a group's size
_HASHES = 2**32  # in each group
# The hash of a sequence has its members for digits, in these bases.
_STEM_BASE, _LETTER_BASE, _CONCEPT_BASE = 1_000_003, 2053, 256

Numbers = NDArray[np.int64]
Hashes = dict[str, int]  # by name


class Group(IntEnum):
    STEM = 1
    STEM_PAIR = 2
    LETTER_RUN = 3
    CONCEPT = 4
    NEAR_CONCEPTS = 5
    CONCEPT_PAIR = 6
    HEADING = 7
    LEAD_IN = 8
    LENGTH = 9
    CUE = 10


class Passage(NamedTuple):
    words: Sequence[Word]
    heading: str = ""
    lead_in: str = ""


class Features(NamedTuple):
    """Compressed rows: those of passage n run from `starts[n]` to `starts[n + 1]`."""

    values: NDArray[np.float32]
    numbers: Numbers
    starts: Numbers


def passage(sentence: Sentence) -> Passage:
    return Passage(analyse(sentence.text), sentence.heading, sentence.lead_in)


def named_features(passage: Passage) -> dict[Group, Hashes]:
    """Every feature of a passage, by group: its name, and its hash."""
    stems = [word.stem for word in passage.words]
    concepts = sorted({concept for word in passage.words for concept in word.concepts})
    near = _concept_pairs(_near_concepts(passage.words), ">")
    return {
        Group.STEM: {stem: _hash(stem) for stem in stems},
        Group.STEM_PAIR: {  # the first stem follows nothing
            f"{a} {b}": _hash(a) * _STEM_BASE + _hash(b) for a, b in pairwise(["", *stems])
        },
        Group.LETTER_RUN: dict(
            chain.from_iterable(_letter_runs(word.text) for word in passage.words)
        ),
        Group.CONCEPT: {concept: concept_number(concept) for concept in concepts},
        Group.NEAR_CONCEPTS: near,
        Group.CONCEPT_PAIR: _concept_pairs(combinations(concepts, 2), "+"),
        Group.HEADING: _stems_and_concepts(passage.heading),
        Group.LEAD_IN: _stems_and_concepts(passage.lead_in),
        Group.LENGTH: _length(len(stems)),
        Group.CUE: cues.holding({*concepts, *near, *_signs_of_setting(passage)}),
    }


def names_by_number(passage: Passage) -> dict[int, str]:
    return {
        number: f"{group.name.lower()}: {name}"
        for group, hashes in named_features(passage).items()
        for name, number in zip(hashes, _numbers(group, hashes.values()), strict=True)
    }


def features(passages: Sequence[Passage]) -> Features:
    """One row for each passage, in the order of the features' numbers."""
    values, numbers = zip(*map(_row, passages), strict=True)
    starts = np.cumsum([0, *map(len, numbers)])
    return Features(np.concatenate(values), np.concatenate(numbers), starts)


def stem_numbers(words: Iterable[Word]) -> Numbers:
    return np.fromiter(set(_numbers(Group.STEM, (_hash(word.stem) for word in words))), np.int64)


def digest() -> str:
    """Weights mean something only beside the features that they were trained on."""
    texts = (path.read_text(encoding="utf-8") for path in (CONCEPTS_FILE, cues.CUES_FILE))
    return hashlib.sha256(f"{VERSION}{''.join(texts)}".encode()).hexdigest()[:16]


def _row(passage: Passage) -> tuple[NDArray[np.float32], Numbers]:
    values: list[float] = []
    numbers: list[int] = []
    for group, hashes in named_features(passage).items():
        distinct = set(_numbers(group, hashes.values()))
        values += [_value(group, len(distinct))] * len(distinct)
        numbers += distinct
    return np.array(values, np.float32), np.sort(np.array(numbers, np.int64))


def _numbers(group: Group, hashes: Iterable[int]) -> list[int]:
    first = group * _HASHES
    return [first + hashed % _HASHES for hashed in hashes]


@lru_cache(maxsize=4096)
def _value(group: Group, size: int) -> float:
    """Each group weighs about the same whatever its size, but company does not dilute a cue."""
    if group is Group.CUE:
        return _CUE_VALUE
    share = np.float32(1 / np.sqrt(size + _SMALL_GROUP_DAMPING))
    return float(share * _LETTER_RUN_SCALE if group is Group.LETTER_RUN else share)


@lru_cache(maxsize=20_000)
def _hash(stem: str) -> int:
    return zlib.crc32(stem.encode())


@lru_cache(maxsize=10_000)
def _letter_runs(word: str) -> list[tuple[str, int]]:
    """Three and four letters in a row within a word, counting the spaces around it."""
    spaced = f" {word} "
    runs = [spaced[at : at + size] for size in (3, 4) for at in range(len(spaced) - size + 1)]
    return [(run, _hash_of_letters(run)) for run in runs]


def _hash_of_letters(run: str) -> int:
    hashed = 0
    for letter in run:
        hashed = hashed * _LETTER_BASE + ord(letter)
    return hashed


def _near_concepts(words: Sequence[Word]) -> Iterable[tuple[str, str]]:
    """Each concept with each later one, of the same word or of the next few."""
    placed = [(at, concept) for at, word in enumerate(words) for concept in word.concepts]
    for n, (at, first) in enumerate(placed, 1):
        for later, second in islice(placed, n, None):
            if later > at + NEAR:
                break
            yield first, second


def _concept_pairs(pairs: Iterable[tuple[str, str]], joint: str) -> Hashes:
    return {a + joint + b: concept_number(a) * _CONCEPT_BASE + concept_number(b) for a, b in pairs}


@lru_cache(maxsize=256)
def _stems_and_concepts(text: str) -> Hashes:
    stems = {word.stem: _hash(word.stem) for word in analyse(text)}
    return stems | {f"<{concept}>": concept_number(concept) for concept in _concepts_in(text)}


@lru_cache(maxsize=256)
def _concepts_in(text: str) -> frozenset[str]:
    return frozenset(concept for word in analyse(text) for concept in word.concepts)


def _length(words: int) -> Hashes:
    doublings = words.bit_length()
    return {f"{2**doublings // 2} to {2**doublings - 1} words": doublings}


def _signs_of_setting(passage: Passage) -> Iterable[str]:
    """What a cue may ask about a passage beside its own concepts."""
    heading, lead_in = _concepts_in(passage.heading), _concepts_in(passage.lead_in)
    yield from (f"^{concept}" for concept in heading | lead_in)
    if "not" in lead_in:
        yield "^denied"
    if len(passage.words) < SHORT:
        yield "short"
