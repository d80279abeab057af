"""Which of the combinations of concepts in cues.txt hold for each passage."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classifier.verdicts.lexicon import DATA, concept_number

CUES_FILE = DATA / "cues.txt"
CONCEPTS = 256  # room for their numbers
SHORT = 9  # words; anything shorter leans on its heading

# Every sign that a cue can ask for has a number: pairs of concepts first, then these.
_ALONE = CONCEPTS * CONCEPTS
_IN_CONTEXT = _ALONE + CONCEPTS
_SPECIAL = {"short": _IN_CONTEXT + CONCEPTS, "^denied": _IN_CONTEXT + CONCEPTS + 1}

Numbers = NDArray[np.int64]
Cells = tuple[Numbers, Numbers]  # passages, and a number for each


class _Cues(NamedTuple):
    """Cues are runs of terms, and terms are runs of alternative signs."""

    slots: Numbers  # by sign; 0 for one that no cue asks for
    alternatives: Numbers  # as slots
    term_starts: Numbers
    forbidden: NDArray[np.bool_]  # by term
    cue_starts: Numbers


def holding(
    lengths: Numbers, concepts: Cells, near: Cells, heading: Cells, lead_in: Cells
) -> Cells:
    cues = _read()
    seen = np.zeros((len(cues.alternatives) + 1, len(lengths)), bool)
    seen[cues.slots[near[1]], near[0]] = True
    seen[cues.slots[_ALONE + concepts[1]], concepts[0]] = True
    for rows, numbers in (heading, lead_in):
        are_concepts = numbers < CONCEPTS
        seen[cues.slots[_IN_CONTEXT + numbers[are_concepts]], rows[are_concepts]] = True
    seen[cues.slots[_SPECIAL["short"]]] = lengths < SHORT
    seen[cues.slots[_SPECIAL["^denied"]], lead_in[0][lead_in[1] == concept_number("not")]] = True
    bits = np.packbits(seen, axis=1)  # eight passages at a time
    met = np.bitwise_or.reduceat(bits[cues.alternatives], cues.term_starts)
    met[cues.forbidden] ^= 255
    held = np.unpackbits(np.bitwise_and.reduceat(met, cues.cue_starts), axis=1, count=len(lengths))
    numbers, rows = held.nonzero()
    return rows, numbers


@cache
def _read() -> _Cues:
    lines = CUES_FILE.read_text(encoding="utf-8").splitlines()
    cues = [line.split()[1:] for line in lines if not line.startswith("#")]
    terms = [term for cue in cues for term in cue]
    signs = [_sign(name) for term in terms for name in term.removeprefix("!").split("/")]
    slots = np.zeros(max(_SPECIAL.values()) + 1, np.int64)
    slots[signs] = np.arange(len(signs)) + 1
    return _Cues(
        slots,
        slots[signs],
        np.cumsum([0, *(term.count("/") + 1 for term in terms[:-1])]),
        np.array([term.startswith("!") for term in terms]),
        np.cumsum([0, *map(len, cues[:-1])]),
    )


def _sign(name: str) -> int:
    first, is_pair, second = name.partition(">")
    if is_pair:
        return concept_number(first) * CONCEPTS + concept_number(second)
    if name.startswith("^"):
        return _SPECIAL.get(name) or _IN_CONTEXT + concept_number(name[1:])
    return _SPECIAL.get(name) or _ALONE + concept_number(name)
