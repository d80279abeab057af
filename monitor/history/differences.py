"""Where two fetches of a page differ, in pieces small enough to tell a ticker from a clause."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from rapidfuzz.distance import LCSseq

from documents.document import Block, Document
from documents.policy.cues import Cue, cues_of
from documents.policy.noise import has_digit, is_dateline
from documents.readers.blocks import ENUMERATOR
from documents.sentences import split_sentences
from documents.wording import essence, mask_today

T = TypeVar("T", bound=Hashable)


class Piece(NamedTuple):
    """An idle line says nothing that a policy says. A clause's numbers are pieces of their own."""

    kind: Literal["idle", "clause", "number"]
    letters: str


Side = frozenset[Piece]


class Gap(NamedTuple):
    """One place on the page."""

    removed: Side
    added: Side

    @property
    def idle_part(self) -> "Gap":
        return Gap(*(side - weighty(side) for side in self))


def weighty(side: Side) -> Side:
    return frozenset(piece for piece in side if piece.kind != "idle")


def gaps(old: Document, old_day: date, new: Document, new_day: date) -> list[Gap]:
    """The days are those of the fetches, which a page may print."""
    found = []
    for removed, added in _differing(old.blocks, new.blocks):
        before = [piece for block in removed for piece in pieces_of(block, old_day)]
        after = [piece for block in added for piece in pieces_of(block, new_day)]
        found += [Gap(frozenset(was), frozenset(now)) for was, now in _differing(before, after)]
    return found


@lru_cache(maxsize=4096)
def pieces_of(block: Block, today: date | None = None) -> tuple[Piece, ...]:
    text = mask_today(block.text, today) if today else block.text
    if number := ENUMERATOR.match(text):
        text = text[number.end() :]
    if block.kind == "row":
        return tuple(_of_clause(text))
    lines = [text] if _is_idle(text) else split_sentences(text)
    each = (
        [Piece("idle", essence(line))] if _is_idle(line) else _of_clause(line) for line in lines
    )
    return tuple(piece for pieces in each for piece in pieces if piece.letters)


def _is_idle(text: str) -> bool:
    cues = cues_of(text)
    of_a_policy = cues.on_subject or cues.discloses or cues.has(Cue.DATA, Cue.RIGHTS)
    return not (of_a_policy or is_dateline(text))


def _of_clause(text: str) -> Iterator[Piece]:
    letters = essence(" ".join(word for word in text.split() if not has_digit(word)))
    yield Piece("clause", letters)
    for place, number in enumerate(filter(has_digit, text.split())):
        yield Piece("number", f"{letters} {place} {essence(number)}")


def _differing(old: Sequence[T], new: Sequence[T]) -> Iterator[tuple[Sequence[T], Sequence[T]]]:
    numbers: dict[T, int] = {}
    sides = [[numbers.setdefault(one, len(numbers)) for one in side] for side in (old, new)]
    for is_same, group in groupby(LCSseq.opcodes(*sides), key=lambda step: step.tag == "equal"):
        if not is_same:
            steps = list(group)
            first, last = steps[0], steps[-1]
            yield old[first.src_start : last.src_end], new[first.dest_start : last.dest_end]
