"""Which of the combinations of concepts in cues.txt hold for a passage."""

from collections.abc import Set
from functools import cache
from typing import NamedTuple

from classifier.verdicts.lexicon import DATA

CUES_FILE = DATA / "cues.txt"


class Cue(NamedTuple):
    """Its signs are written as in the file: `a`, `a>b`, `^a`, `short` and `^denied`."""

    name: str
    needed: list[frozenset[str]]  # one sign of each set
    forbidden: frozenset[str]

    def holds(self, signs: Set[str]) -> bool:
        return not any(map(signs.isdisjoint, self.needed)) and signs.isdisjoint(self.forbidden)


def holding(signs: Set[str]) -> dict[str, int]:
    """The name of each cue that these signs meet, with its place in the file."""
    return {cue.name: place for place, cue in enumerate(all_cues()) if cue.holds(signs)}


@cache
def all_cues() -> list[Cue]:
    lines = CUES_FILE.read_text(encoding="utf-8").splitlines()
    return [_cue(line) for line in lines if not line.startswith("#")]


def _cue(line: str) -> Cue:
    name, _, text = line.partition(":")
    terms = text.split()
    needed = [frozenset(term.split("/")) for term in terms if not term.startswith("!")]
    forbidden = [sign for term in terms if term.startswith("!") for sign in term[1:].split("/")]
    return Cue(name, needed, frozenset(forbidden))
