"""What a text is about, told from its words. Each distinct word is analysed once."""

from collections.abc import Iterable
from enum import IntEnum, auto
from functools import cache, lru_cache
from re import Pattern
from typing import NamedTuple

from documents.arabic import words
from documents.document import Block
from documents.phrases import phrases


class Cue(IntEnum):
    """What one word shows. Each has a list of the same name in phrases/cues.txt."""

    NOTHING = 0
    PRIVACY = auto()
    DATA = auto()
    COOKIES = auto()
    IDENTIFIER = auto()
    PERSONAL = auto()
    COLLECTING = auto()
    USING = auto()
    SHARING = auto()
    KEEPING = auto()
    PROTECTING = auto()
    RIGHTS = auto()
    WE = auto()
    YOU = auto()
    THIS = auto()
    POLICY = auto()
    TERMS = auto()
    RETURNS = auto()
    REPORTING = auto()
    ORGANISATION = auto()


PRACTICES = frozenset(
    (Cue.COLLECTING, Cue.USING, Cue.SHARING, Cue.KEEPING, Cue.PROTECTING, Cue.RIGHTS)
)
# Levels of `Cues.variety`.
SOME_PRACTICES = 2
SEVERAL_PRACTICES = 3
MOST_PRACTICES = 4
KINDS_OF_DATA = frozenset((Cue.DATA, Cue.COOKIES, Cue.IDENTIFIER))
_OBJECTS = KINDS_OF_DATA | {Cue.PRIVACY}
# A practice is about data if the data is named this many cues after it, or before it.
_REACH_AFTER = 9
_REACH_BEFORE = 10
_SHORTEST_PROMISE = 5  # words
_LONGEST_WORD = 80  # characters
_MOST_WORDS_KEPT = 100_000


class Cues(NamedTuple):
    sequence: bytes  # each word's cues, in order
    practices: bytes  # one for each time that something is said to be done with data
    length: int  # in words

    def count(self, *cues: Cue) -> int:
        return sum(map(self.sequence.count, cues))

    def has(self, *cues: Cue) -> bool:
        """Whether any of them is there."""
        return any(cue in self.sequence for cue in cues)

    def has_only(self, *cues: Cue) -> bool:
        return set(self.sequence) <= {Cue.NOTHING, *cues}

    def runs(self, *cues: Cue) -> int:
        """How often these stand in a row."""
        return self.sequence.count(bytes(cues))

    def opens_with(self, cue: Cue) -> bool:
        return self.sequence.startswith(bytes([cue]))

    def is_denser_than(self, words_a_statement: int) -> bool:
        return self.evidence * words_a_statement > self.length

    @property
    def evidence(self) -> int:
        return len(self.practices)

    @property
    def variety(self) -> int:
        """How many of collecting, using, sharing, keeping, protecting and rights are spoken of."""
        return len(set(self.practices))

    @property
    def on_subject(self) -> bool:
        named = self.has(Cue.PRIVACY, Cue.COOKIES) or self.says_personal_data
        return bool(self.practices) or named or self.names_itself

    @property
    def says_personal_data(self) -> bool:
        return self.runs(Cue.DATA, Cue.PERSONAL) > 0

    @property
    def says_privacy_policy(self) -> bool:
        return self.runs(Cue.POLICY, Cue.PRIVACY) > 0

    @property
    def says_this_policy(self) -> bool:
        return self.runs(Cue.THIS, Cue.POLICY) > 0

    @property
    def names_itself(self) -> bool:
        ours = self.runs(Cue.WE, Cue.POLICY) or self.runs(Cue.POLICY, Cue.WE)
        return bool(self.says_this_policy or ours or self.runs(Cue.POLICY, Cue.PRIVACY, Cue.THIS))

    @property
    def promises(self) -> bool:
        """Speaks to the reader about data, in words of its own."""
        is_about_data = self.has(Cue.DATA, Cue.PRIVACY)
        return self.length >= _SHORTEST_PROMISE and self.voice > 0 and is_about_data

    @property
    def discloses(self) -> bool:
        """Has a word for "we collect" or "we share"."""
        return self.runs(Cue.COLLECTING, Cue.WE) + self.runs(Cue.SHARING, Cue.WE) > 0

    @property
    def acts_of_the_organisation(self) -> int:
        """Such as "تجمع الشركة": a policy's voice in the third person."""
        return sum(self.runs(practice, Cue.ORGANISATION) for practice in PRACTICES)

    @property
    def voice(self) -> int:
        """Words for "we" and "you": a policy is one party addressing another."""
        return self.count(Cue.WE, Cue.YOU)

    @property
    def foreign(self) -> int:
        """Words that belong to terms of use, or to returns and delivery."""
        return self.count(Cue.TERMS, Cue.RETURNS)


@lru_cache(maxsize=1024)
def cues_of(text: str) -> Cues:
    tokens = text.split()
    sequence = b"".join(map(_cues_of_token, tokens))
    practices = (
        cue for n, cue in enumerate(sequence) if cue in PRACTICES and _is_near_data(sequence, n)
    )
    return Cues(sequence, bytes(practices), len(tokens))


def cues_in(blocks: Iterable[Block]) -> Cues:
    each = [cues_of(block.text) for block in blocks]
    sequences, practices, lengths = zip(*each, strict=True) if each else ((), (), ())
    return Cues(bytes([Cue.NOTHING]).join(sequences), b"".join(practices), sum(lengths))


def _is_near_data(sequence: bytes, n: int) -> bool:
    after, before = sequence[n + 1 : n + 1 + _REACH_AFTER], sequence[max(n - _REACH_BEFORE, 0) : n]
    return not (_OBJECTS.isdisjoint(after) and KINDS_OF_DATA.isdisjoint(before))


@lru_cache(maxsize=_MOST_WORDS_KEPT)
def _cues_of_token(token: str) -> bytes:
    return b"".join(map(_cues_of_word, words(token[:_LONGEST_WORD])))


@lru_cache(maxsize=_MOST_WORDS_KEPT)
def _cues_of_word(word: str) -> bytes:
    return bytes([cue for cue, pattern in _patterns() if pattern.search(word)] or [Cue.NOTHING])


@cache
def _patterns() -> list[tuple[Cue, Pattern[str]]]:
    return [(cue, phrases("cues", cue.name.lower())) for cue in Cue if cue]
