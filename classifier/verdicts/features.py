"""What the model sees of some passages, as one sparse matrix.

A feature is a number: its group, then a hash. A whole policy is done at once, in arrays, because
a loop over its sentences would take five times as long.
"""

import hashlib
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifier.verdicts import cues
from classifier.verdicts.cues import Cells, Numbers
from classifier.verdicts.lexicon import CONCEPTS_FILE, Word, analyse
from documents.sentences import Sentence

VERSION = 4  # raise it with any change to how features are made, and train again
NEAR = 5  # words between two concepts that are read as one phrase
_CUE_VALUE = 0.24
_LETTER_RUN_SCALE = 1.5
_MIX = 1_000_003
_HASH_BITS, _GROUP_BITS = 32, 4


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
    names: Numbers
    starts: Numbers


def passage(sentence: Sentence) -> Passage:
    return Passage(analyse(sentence.text), sentence.heading, sentence.lead_in)


def features(passages: Sequence[Passage]) -> Features:
    words = [word for one in passages for word in one.words]
    lengths = np.array([len(one.words) for one in passages])
    every = np.arange(len(passages))
    rows = every.repeat(lengths)
    stems = np.array([word.stem_hash for word in words], np.int64)
    previous = np.where(np.diff(rows, prepend=-1), 0, np.roll(stems, 1))
    places, numbers = _unpacked([word.concept_numbers for word in words], "u1")
    concepts = rows[places], numbers
    near = _pairs(concepts, places + rows[places] * (NEAR + 1), NEAR)
    distinct = np.divmod(_distinct(concepts[0] * cues.CONCEPTS + numbers), cues.CONCEPTS)
    heading = _context([one.heading for one in passages])
    lead_in = _context([one.lead_in for one in passages])
    return _matrix(
        {
            Group.STEM: (rows, stems),
            Group.STEM_PAIR: (rows, previous * _MIX + stems),
            Group.LETTER_RUN: _letter_runs(passages),
            Group.CONCEPT: distinct,
            Group.NEAR_CONCEPTS: near,
            Group.CONCEPT_PAIR: _pairs(distinct, distinct[0], 0),
            Group.HEADING: heading,
            Group.LEAD_IN: lead_in,
            Group.LENGTH: (every, np.frexp(lengths)[1].astype(np.int64)),
            Group.CUE: cues.holding(lengths, distinct, near, heading, lead_in),
        }
    )


def stem_names(words: Iterable[Word]) -> Numbers:
    hashes = np.fromiter({word.stem_hash for word in words}, np.int64)
    return hashes | int(Group.STEM) << _HASH_BITS


def digest() -> str:
    """Weights mean something only beside the features that they were trained on."""
    texts = (path.read_text(encoding="utf-8") for path in (CONCEPTS_FILE, cues.CUES_FILE))
    return hashlib.sha256(f"{VERSION}{''.join(texts)}".encode()).hexdigest()[:16]


def _matrix(groups: dict[Group, Cells]) -> Features:
    packed = [
        (rows << _GROUP_BITS | int(group)) << _HASH_BITS | numbers & (1 << _HASH_BITS) - 1
        for group, (rows, numbers) in groups.items()
    ]
    cells = _distinct(np.concatenate(packed))
    rows, names = cells >> _GROUP_BITS + _HASH_BITS, cells & (1 << _GROUP_BITS + _HASH_BITS) - 1
    # Each group weighs about the same whatever its size, but a cue is not diluted by its company.
    sizes = np.bincount(cells >> _HASH_BITS)
    scales = (1 / np.sqrt(sizes + 8)).astype(np.float32)
    scales[Group.LETTER_RUN :: 1 << _GROUP_BITS] *= _LETTER_RUN_SCALE
    scales[Group.CUE :: 1 << _GROUP_BITS] = _CUE_VALUE
    return Features(scales.repeat(sizes), names, rows.searchsorted(np.arange(rows[-1] + 2)))


def _distinct(numbers: Numbers) -> Numbers:
    ordered = np.sort(numbers)  # much quicker than np.unique
    return ordered.compress(np.diff(ordered, prepend=-1) != 0)


def _unpacked(packs: Sequence[bytes], kind: str) -> Cells:
    """The numbers in all packs, and before them the pack that each came from."""
    numbers = np.frombuffer(b"".join(packs), kind)
    counts = np.fromiter(map(len, packs), np.int64, len(packs)) // numbers.itemsize
    return np.arange(len(packs)).repeat(counts), numbers.astype(np.int64)


def _pairs(concepts: Cells, places: Numbers, reach: int) -> Cells:
    """Each concept with each later one that is placed within reach of it."""
    rows, numbers = concepts
    each = np.arange(len(numbers))
    counts = places.searchsorted(places + reach, "right") - each - 1
    first = each.repeat(counts)
    second = np.arange(len(first)) + (each + 1 + counts - counts.cumsum()).repeat(counts)
    return rows[first], numbers[first] * cues.CONCEPTS + numbers[second]


def _letter_runs(passages: Sequence[Passage]) -> Cells:
    """Three and four letters in a row within a word, counting the spaces around it."""
    texts = [f" {' '.join([word.text for word in one.words])} " for one in passages]
    rows, letters = _unpacked([text.encode("utf-32-le") for text in texts], "<u4")
    inside = letters != ord(" ")
    threes = (letters[:-2] * 2053 + letters[1:-1]) * 2053 + letters[2:]
    fours = threes[:-1] * 2053 + letters[3:]
    of_three, of_four = inside[1:-1], inside[1:-2] & inside[2:-1]
    return (
        np.append(rows[:-2][of_three], rows[:-3][of_four]),
        np.append(threes[of_three], fours[of_four]),
    )


def _context(texts: Sequence[str]) -> Cells:
    return _unpacked([_stems_and_concepts(text) for text in texts], "<u4")


@lru_cache(maxsize=256)
def _stems_and_concepts(text: str) -> bytes:
    words = analyse(text)
    numbers = {n for word in words for n in (word.stem_hash, *word.concept_numbers)}
    return np.array(list(numbers), "<u4").tobytes()
